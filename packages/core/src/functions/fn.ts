// The members of `Fn`.
export { And, Equals, If, Not, Or } from "./conditions.ts";
export { ForEach, Transform } from "./generators.ts";
export { ImportValue } from "./import-value.ts";
export { Cidr, GetAZs, Length, Select } from "./lists.ts";
export { FindInMap, GetAtt, GetStackOutput } from "./lookups.ts";
export { Contains, EachMemberEquals, EachMemberIn, RefAll, ValueOf, ValueOfAll } from "./rules.ts";
export { Base64, Join, Split, Sub, ToJsonString } from "./strings.ts";
