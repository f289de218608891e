// What must outlive the service: the orders table, and the security group that its clients share.
import { Fn, subStr, Template } from "stackloom";
import { Table } from "stackloom/aws/dynamodb";
import { SecurityGroup } from "stackloom/aws/ec2";
import { environment } from "./environment.ts";
import network from "./network.ts";

export default Template.build((t) => {
  t.description("The shop's data");
  const env = environment(t);
  const isProd = t.condition("IsProd", Fn.Equals(env, "prod"));

  const orders = t
    .resource(
      "Orders",
      Table({
        BillingMode: "PAY_PER_REQUEST",
        AttributeDefinitions: [{ AttributeName: "id", AttributeType: "S" }],
        KeySchema: [{ AttributeName: "id", KeyType: "HASH" }],
        PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: Fn.If(isProd, true, false) },
      }),
    )
    .retain();

  const clients = t.resource(
    "Clients",
    SecurityGroup({
      GroupDescription: "Clients of the orders table, which may only speak HTTPS",
      VpcId: Fn.ImportValue(network.handles.vpcId, { Env: env }),
      SecurityGroupEgress: [{ IpProtocol: "tcp", FromPort: 443, ToPort: 443, CidrIp: "0.0.0.0/0" }],
    }),
  );

  return {
    tableName: t.output("TableName", orders).exportAs(subStr`shop-${env}-orders`),
    tableArn: t.output("TableArn", orders.attrs.Arn).exportAs(subStr`shop-${env}-orders-arn`),
    clients: t.output("ClientsGroupId", clients).exportAs(subStr`shop-${env}-clients`),
  };
});
