/** What `import` yields. */
export type Namespace = Record<string, unknown>;

/** What importing a CommonJS module, one of Node's own or a JSON file yields. */
export function namespaceOf(exports: unknown): Namespace {
  const members: Namespace = Object(exports) === exports ? (exports as Namespace) : {};
  if (members.__esModule) return members;
  // A spread would run the getters, with which Node's own modules put off loading their heavy parts.
  return Object.create(null, {
    ...Object.getOwnPropertyDescriptors(members),
    default: { value: exports, enumerable: true },
  });
}

/** Node sees only those exports of a CommonJS package that it can find without running it. TypeScript promises all. */
export function withInterop(namespace: Namespace): Namespace {
  const exports = namespace.default;
  if (Object(exports) !== exports) return namespace;
  return (exports as Namespace).__esModule
    ? { default: exports, ...(exports as object) }
    : { ...(exports as object), ...namespace };
}
