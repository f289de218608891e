"""Deploys synthesized examples to moto, a stand-in for AWS that this script runs on loopback.

Usage: deploy.py DIR STACK...   DIR holds the templates, and the stacks are the shop's, in deploy order.

moto is a smoke test and no oracle: it shows that the templates load, and that their references lead somewhere.
"""

import logging
import os
import sys
from pathlib import Path

# No profile, key or endpoint of the person who runs this may reach a client, moto's own included.
for name in [name for name in os.environ if name.startswith("AWS_")]:
    del os.environ[name]
os.environ.update(
    AWS_ACCESS_KEY_ID="testing",
    AWS_SECRET_ACCESS_KEY="testing",
    AWS_CONFIG_FILE=os.devnull,
    AWS_SHARED_CREDENTIALS_FILE=os.devnull,
    AWS_EC2_METADATA_DISABLED="true",
)

import boto3
from botocore.config import Config
from moto.server import ThreadedMotoServer


def check(holds, claim):
    print(f"{'ok' if holds else 'FAILED'}: {claim}")
    if not holds:
        sys.exit(1)


def deploy_examples(endpoint, folder, shop_order):
    def client(service):
        config = Config(proxies={}, retries={"total_max_attempts": 1})
        return boto3.client(service, endpoint_url=endpoint, region_name="eu-west-1", config=config)

    cloudformation = client("cloudformation")

    def deploy(name):
        body = (folder / f"{name}.yaml").read_text(encoding="utf-8")
        cloudformation.create_stack(StackName=name, TemplateBody=body, Capabilities=["CAPABILITY_IAM"])
        [stack] = cloudformation.describe_stacks(StackName=name)["Stacks"]
        check(stack["StackStatus"] == "CREATE_COMPLETE", f"{name} reaches CREATE_COMPLETE")
        return {output["OutputKey"]: output["OutputValue"] for output in stack["Outputs"]}

    worker = deploy("queue-worker")
    queue = client("sqs").get_queue_attributes(QueueUrl=worker["JobsUrl"], AttributeNames=["VisibilityTimeout"])
    check(queue["Attributes"]["VisibilityTimeout"] == "180", "its output leads to the queue that it declares")

    # The service holds local code and a nested stack, which only `aws cloudformation package` can upload.
    outputs = {name: deploy(name) for name in shop_order if name != "service"}
    groups = client("ec2").describe_security_groups(GroupIds=[outputs["data"]["ClientsGroupId"]])["SecurityGroups"]
    check(groups[0]["VpcId"] == outputs["network"]["VpcId"], "data receives the VPC that network exports")


logging.getLogger("werkzeug").setLevel(logging.ERROR)
server = ThreadedMotoServer(ip_address="127.0.0.1", port=0, verbose=False)
server.start()
try:
    _, port = server.get_host_and_port()
    deploy_examples(f"http://127.0.0.1:{port}", Path(sys.argv[1]), sys.argv[2:])
finally:
    server.stop()
