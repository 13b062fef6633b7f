// The bundle is at PREFIX/static/VERSION/bundle/NAME.js.
const prefix = new URL(import.meta.url).pathname.replace(/\/static\/[^/]+\/bundle\/[^/]+$/, "");

/** Gives the address of a route, on a server that may be under a path. */
export function pathOf(route: string): string {
  return prefix + route;
}
