// A reusable component: a plain function that takes `t`, declares resources and returns their handles.
import { AWS, type Builder, type Condition, Fn, type Resolvable, subStr } from "stackloom";
import * as ec2 from "stackloom/aws/ec2";

export interface NetworkOptions {
  /** The first half of the VPC's addresses: `10.0` gives 10.0.0.0/16. */
  readonly prefix: `${number}.${number}`;
  readonly zones: 2 | 3;
  /** Where this holds, each zone gets a NAT gateway. Elsewhere they share one, which costs less and fails as one. */
  readonly natPerZone: Condition;
}

/** A VPC with a public and a private subnet in each zone. */
export function network(t: Builder, { prefix, zones, natPerZone }: NetworkOptions) {
  const named = (name: string) => [{ Key: "Name", Value: subStr`${AWS.StackName}-${name}` }];

  const vpc = t.resource(
    "Vpc",
    ec2.VPC({ CidrBlock: `${prefix}.0.0/16`, EnableDnsHostnames: true, EnableDnsSupport: true, Tags: named("vpc") }),
  );
  const gateway = t.resource("InternetGateway", ec2.InternetGateway());
  const attached = t.resource(
    "GatewayAttachment",
    ec2.VPCGatewayAttachment({ VpcId: vpc, InternetGatewayId: gateway }),
  );

  const publicRoutes = t.resource("PublicRoutes", ec2.RouteTable({ VpcId: vpc }));
  const internetRoute = t
    .resource(
      "InternetRoute",
      ec2.Route({ RouteTableId: publicRoutes, DestinationCidrBlock: "0.0.0.0/0", GatewayId: gateway }),
    )
    .dependsOn(attached);

  function subnet(id: string, zone: number, block: number, routes: Resolvable<string>) {
    const handle = t.resource(
      id,
      ec2.Subnet({
        VpcId: vpc,
        AvailabilityZone: Fn.Select(zone, Fn.GetAZs()),
        CidrBlock: `${prefix}.${block * 16}.0/20`,
        Tags: named(id),
      }),
    );
    const routed = t.resource(
      `${id}Association`,
      ec2.SubnetRouteTableAssociation({ SubnetId: handle, RouteTableId: routes }),
    );
    return { handle, routed };
  }

  const letters = ["A", "B", "C"].slice(0, zones);
  const publicSubnets = letters.map((letter, zone) => subnet(`PublicSubnet${letter}`, zone, zone, publicRoutes));

  const natGateways = letters.map((letter, zone) => {
    const address = t.resource(`NatAddress${letter}`, ec2.EIP({ Domain: "vpc" })).dependsOn(attached);
    const nat = t.resource(
      `NatGateway${letter}`,
      ec2.NatGateway({ AllocationId: address.attrs.AllocationId, SubnetId: publicSubnets[zone].handle }),
    );
    if (zone > 0) for (const resource of [address, nat]) resource.when(natPerZone);
    return nat;
  });

  const privateSubnets = letters.map((letter, zone) => {
    const routes = t.resource(`PrivateRoutes${letter}`, ec2.RouteTable({ VpcId: vpc }));
    const natRoute = t.resource(
      `NatRoute${letter}`,
      ec2.Route({
        RouteTableId: routes,
        DestinationCidrBlock: "0.0.0.0/0",
        NatGatewayId: zone > 0 ? Fn.If(natPerZone, natGateways[zone], natGateways[0]) : natGateways[0],
      }),
    );
    return { ...subnet(`PrivateSubnet${letter}`, zone, zone + 8, routes), natRoute };
  });

  return {
    vpc,
    publicSubnets: publicSubnets.map(({ handle }) => handle),
    privateSubnets: privateSubnets.map(({ handle }) => handle),
    /** What an internet-facing load balancer must wait for. */
    internetRoute,
    /** What an instance in a private subnet must wait for, if it downloads anything as it boots. */
    egress: [
      internetRoute,
      ...publicSubnets.map(({ routed }) => routed),
      ...privateSubnets.flatMap(({ routed, natRoute }) => [routed, natRoute]),
    ],
  };
}
