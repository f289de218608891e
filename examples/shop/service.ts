// The function that takes orders: local code, imports from both other stacks, and a nested stack.
import { AWS, Fn, localPath, subStr, Template } from "stackloom";
import { Role } from "stackloom/aws/iam";
import { Function as LambdaFunction, Url } from "stackloom/aws/lambda";
import data from "./data.ts";
import { environment } from "./environment.ts";
import { monitoring } from "./monitoring.ts";
import network from "./network.ts";

export default Template.build((t) => {
  t.description("The shop's orders service");
  const env = environment(t);
  const sameEnv = { Env: env };

  const role = t.resource(
    "HandlerRole",
    Role({
      AssumeRolePolicyDocument: {
        Version: "2012-10-17",
        Statement: [{ Effect: "Allow", Principal: { Service: "lambda.amazonaws.com" }, Action: "sts:AssumeRole" }],
      },
      ManagedPolicyArns: [subStr`arn:${AWS.Partition}:iam::aws:policy/service-role/AWSLambdaVPCAccessExecutionRole`],
      Policies: [
        {
          PolicyName: "orders",
          PolicyDocument: {
            Version: "2012-10-17",
            Statement: [
              { Effect: "Allow", Action: "dynamodb:PutItem", Resource: Fn.ImportValue(data.handles.tableArn, sameEnv) },
            ],
          },
        },
      ],
    }),
  );

  const handler = t.resource(
    "Handler",
    LambdaFunction({
      Runtime: "nodejs24.x",
      Handler: "index.handler",
      Code: localPath("./orders-handler"),
      Role: role.attrs.Arn,
      Environment: { Variables: { TABLE: Fn.ImportValue(data.handles.tableName, sameEnv) } },
      VpcConfig: {
        SubnetIds: Fn.ImportValue(network.handles.privateSubnets, sameEnv),
        SecurityGroupIds: [Fn.ImportValue(data.handles.clients, sameEnv)],
      },
    }),
  );
  const url = t.resource("HandlerUrl", Url({ TargetFunctionArn: handler.attrs.Arn, AuthType: "AWS_IAM" }));

  const alarms = t.nestedStack("Monitoring", monitoring, { FunctionName: handler, Threshold: 3 });

  t.output("Url", url.attrs.FunctionUrl);
  t.output("AlertsArn", alarms.attrs["Outputs.AlertsArn"]);
});
