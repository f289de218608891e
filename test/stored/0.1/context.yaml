parameters: { Env: prod, Subnets: [subnet-1] }
region: eu-west-1
accountId: "123456789012"
stackName: stored
stackId: arn:aws:cloudformation:eu-west-1:123456789012:stack/stored/1
notificationArns: [arn:aws:sns:eu-west-1:123456789012:events]
availabilityZones: { eu-west-1: [eu-west-1a, eu-west-1b] }
resources:
  Alerts: { Ref: arn:aws:sns:eu-west-1:123456789012:alerts }
  Jobs: { Arn: arn:aws:sqs:eu-west-1:123456789012:jobs }
exports: { shared-vpc: vpc-2 }
stackOutputs: { network: { VpcId: vpc-3 } }
ssm: { /team: platform }
account: { AWS::EC2::Subnet::Id: { subnet-1: { VpcId: vpc-1 } } }
