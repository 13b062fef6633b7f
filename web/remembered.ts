/** A preference that this browser keeps between visits. Losing one does no harm, so a full store is ignored. */
export class Remembered<T> {
  private readonly key: string;
  private current: T;

  constructor(name: string, initial: T) {
    this.key = `referent:${name}`;
    this.current = JSON.parse(localStorage.getItem(this.key) ?? "null") ?? initial;
  }

  get value(): T {
    return this.current;
  }

  set value(value: T) {
    this.current = value;
    try {
      localStorage.setItem(this.key, JSON.stringify(value));
    } catch {
      // It lasts for this visit.
    }
  }
}
