// The first of the shop's three stacks. The others import its exports through the handles that it returns.
import { Fn, subStr, Template } from "stackloom";
import { network } from "../network/network.ts";
import { environment } from "./environment.ts";

export default Template.build((t) => {
  t.description("The shop's network");
  const env = environment(t);
  const isProd = t.condition("IsProd", Fn.Equals(env, "prod"));
  const { vpc, privateSubnets } = network(t, { prefix: "10.20", zones: 2, natPerZone: isProd });

  return {
    vpcId: t.output("VpcId", vpc).exportAs(subStr`shop-${env}-vpc`),
    privateSubnets: t.listOutput("PrivateSubnets", privateSubnets).exportAs(subStr`shop-${env}-private-subnets`),
  };
});
