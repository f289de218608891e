import {
  asMap,
  type Context,
  type Diagnostic,
  type Document,
  didYouMean,
  type Expr,
  type If,
  type Input,
  isGenerator,
  type NoValue,
  type Opaque,
  type Output,
  own,
  type Resource,
  type ResourceType,
  type Value,
} from "@stackloom/core";
import { Deployment, type ResolveOptions } from "./deployment.ts";
import { textOf } from "./evaluate/handler.ts";
import { resolveDeployment } from "./resolve.ts";

/** Properties without their intrinsic functions. A value that the context leaves unknown is still one at run time. */
export type Resolved<T> = unknown extends T
  ? { readonly [key: string]: Value | undefined }
  : T extends Expr<unknown> | If<unknown> | NoValue | Opaque
    ? never
    : T extends readonly (infer Item)[]
      ? readonly Resolved<Item>[]
      : T extends object
        ? { readonly [K in keyof T]: Resolved<T[K]> }
        : T;

export interface ResolvedResource<Props = unknown> {
  readonly logicalId: string;
  readonly Type: string;
  readonly Properties: Resolved<Props>;
  /** Present only where the context does not decide it. */
  readonly Condition?: string;
  readonly DependsOn?: string | readonly string[];
  readonly DeletionPolicy?: Value;
  readonly UpdateReplacePolicy?: Value;
  readonly CreationPolicy?: Value;
  readonly UpdatePolicy?: Value;
  readonly Metadata?: Value;
}

export interface ResolvedStack {
  readonly document: Document;
  /** Warnings, and with `ignoreErrors` the errors too. */
  readonly diagnostics: readonly Diagnostic[];
  /** Whether a resource exists. Throws if the context does not decide that, or the template never declares it. */
  has(resource: Resource | string): boolean;
  /** A resource by handle or logical id. Throws if it is switched off. */
  resource<Props = unknown>(resource: Resource<unknown, Props> | string): ResolvedResource<Props>;
  /** The resources of a type, given by its factory or its name. */
  resourcesOfType<Props = unknown>(type: ResourceType<Props, unknown> | string): ResolvedResource<Props>[];
  /** The value of an output, by handle or logical id; `undefined` if it is switched off. Throws if that is not decided. */
  output(output: Output | string): Value | undefined;
}

/**
 * Resolves a template for a test. It works with any test runner.
 *
 * @example
 * const prod = resolveStack(template, { parameters: { Env: "prod" } });
 * expect(prod.resource(template.handles.jobs).Properties.VisibilityTimeout).toBe(300);
 */
export function resolveStack(input: Input, context: Context = {}, options: ResolveOptions = {}): ResolvedStack {
  const deployment = new Deployment(input, context, options);
  const { document, diagnostics } = resolveDeployment(deployment);

  function find(section: "Resources" | "Outputs", target: { readonly logicalId: string } | string): Value | undefined {
    const logicalId = typeof target === "string" ? target : target.logicalId;
    const declared = asMap(deployment.expansion.document[section]);
    // Otherwise a test that something is absent would pass for a misspelt name.
    if (own(declared, logicalId) === undefined) {
      const pending = Object.keys(declared).find(isGenerator);
      const hint =
        didYouMean(logicalId, Object.keys(declared)) ??
        (pending && `${pending} could not be expanded in this context.`);
      throw new Error(`${section} has no ${logicalId}. ${hint ?? ""}`.trim());
    }
    const found = own(asMap(document[section]), logicalId);
    return isOff(found) ? undefined : found;
  }

  function decided(body: Value | undefined): Value | undefined {
    const { Condition } = asMap(body);
    if (Condition === undefined) return body;
    throw new Error(`The context does not decide the condition ${JSON.stringify(Condition)}.`);
  }

  const isOff = (body: Value | undefined): boolean =>
    own(asMap(document.Conditions), textOf(asMap(body).Condition) ?? "") === false;
  const describe = (logicalId: string, body: Value): never =>
    ({ logicalId, ...asMap(body), Properties: asMap(asMap(body).Properties) }) as never;

  return {
    document,
    diagnostics,
    has: (resource) => decided(find("Resources", resource)) !== undefined,
    resource(resource) {
      const logicalId = typeof resource === "string" ? resource : resource.logicalId;
      const found = find("Resources", logicalId);
      if (found === undefined) throw new Error(`${logicalId} does not exist in this configuration.`);
      return describe(logicalId, found);
    },
    resourcesOfType: (type) =>
      Object.entries(asMap(document.Resources))
        .filter(([, body]) => asMap(body).Type === (typeof type === "string" ? type : type.type) && !isOff(body))
        .map(([logicalId, body]) => describe(logicalId, body)),
    output: (output) => asMap(decided(find("Outputs", output))).Value,
  };
}
