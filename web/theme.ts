import { Remembered } from "./remembered";

const chosen = new Remembered<"" | "light" | "dark">("theme", "");

/** Follows the system until the user has chosen a theme. */
export function applyTheme(): void {
  document.documentElement.style.colorScheme = chosen.value;
}

export function switchTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const other = (chosen.value || system) === "dark" ? "light" : "dark";
  chosen.value = other === system ? "" : other;
  applyTheme();
}
