// `stackloom`: what users import to write a stack. Some types are here only because the compiler has to name them
// when it writes the declarations of a module that exports a template or a component.
export { exactNumber, unchecked } from "./authoring/escapes.ts";
export { type LocalPath, localPath } from "./authoring/local-path.ts";
export type { PolicyDocument, PolicyStatement } from "./authoring/policy-document.ts";
export type { CreationPolicy, UpdatePolicy } from "./authoring/resource-attributes.ts";
export {
  type AnyAttribute,
  type AnyAttributes,
  type CustomResourceProps,
  customResource,
  type Definition,
  generatedType,
  type ResourceType,
  resourceType,
} from "./authoring/resource-type.ts";
export type {
  Bool,
  Computed,
  Dict,
  Enum,
  Expr,
  If,
  InResources,
  Json,
  JsonObject,
  List,
  NoValue,
  Num,
  Numeric,
  Opaque,
  Opt,
  Req,
  Resolvable,
  ScalarList,
  Str,
  Test,
  Text,
  WithIntrinsics,
} from "./authoring/types.ts";
export type { Builder } from "./builder/builder.ts";
export type { Export, Handle, Mapping, Output, Parameter, Resource, Rule } from "./builder/handles.ts";
export type { NestedOutputs, NestedStackProps } from "./builder/nested-stack.ts";
export { Template } from "./builder/template.ts";
export { dedent } from "./functions/dedent.ts";
export * as DynamicReference from "./functions/dynamic-references.ts";
export * as Fn from "./functions/fn.ts";
export { AWS, Condition, type PseudoParameterRefs, Ref } from "./functions/references.ts";
export { joinStr, subStr } from "./functions/tagged-templates.ts";
export type { Context } from "./model/context.ts";
export { type Diagnostic, TemplateError } from "./model/diagnostic.ts";
export type { Document, Value } from "./model/document.ts";
export { PseudoParameters } from "./model/parameter-types.ts";
export type { Input, Location, Source } from "./model/source.ts";
