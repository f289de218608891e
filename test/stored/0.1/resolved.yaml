Resources:
  Alerts:
    Type: AWS::SNS::Topic
    Properties:
      DisplayName: platform

  Jobs:
    Type: AWS::SQS::Queue
    Properties:
      DelaySeconds: 30
      Newer: true
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain

Outputs:
  Alerts:
    Value: arn:aws:sns:eu-west-1:123456789012:alerts

  Jobs:
    Value: arn:aws:sqs:eu-west-1:123456789012:jobs
    Export:
      Name: prod-jobs

  Place:
    Value: 123456789012 eu-west-1 stored arn:aws:cloudformation:eu-west-1:123456789012:stack/stored/1

  Shared:
    Value: vpc-2

  Remote:
    Value: vpc-3

  Topics:
    Value: arn:aws:sns:eu-west-1:123456789012:events

  Zones:
    Value: eu-west-1a,eu-west-1b
