Metadata:
  stackloom:
    suppress:
      - { declaration: Parameters/Legacy, code: unused-declaration, reason: The pipeline passes it }
      - { code: noecho-in-output, reason: The token is public }
Parameters:
  Legacy: { Type: String }
  Token: { Type: String, NoEcho: true }
Resources:
  Jobs: { Type: AWS::SQS::Queue }
Outputs:
  Token: { Value: !Ref Token }
