import { pathOf } from "../site";

/** An answer from the server that is not a success. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

async function request<T>(path: string, init: RequestInit, patience = 30_000): Promise<T> {
  // A connection that hangs must end, or nothing after it would be saved.
  const response = await fetch(pathOf(`/api/v1${path}`), { ...init, signal: AbortSignal.timeout(patience) });
  if (response.ok) return response.json();
  const problem: { detail?: string } = await response.json().catch(() => ({}));
  throw new ApiError(response.status, problem.detail ?? `The server answered ${response.status}.`);
}

export function get<T>(path: string, query: Record<string, string | number | boolean | string[]> = {}): Promise<T> {
  const parameters = new URLSearchParams(
    Object.entries(query).flatMap(([name, values]) => [values].flat().map((value) => [name, String(value)])),
  );
  return request(`${path}?${parameters}`, {});
}

export function post<T>(path: string, body: object, patience?: number): Promise<T> {
  return request(
    path,
    { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) },
    patience,
  );
}

/** Makes an id that no other window will. Unlike randomUUID, it works without HTTPS. */
export function newId(prefix: string): string {
  return prefix + [...crypto.getRandomValues(new Uint8Array(12))].map((byte) => (byte % 36).toString(36)).join("");
}

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
