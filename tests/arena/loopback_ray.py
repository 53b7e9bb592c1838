"""Runs a one-node Ray cluster that talks to nothing but loopback. Prints its address; ends with its input."""

import os
import sys
from unittest import mock

if __name__ == "__main__":
    # The first keeps Ray from probing a public address to learn its own.
    os.environ |= {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0", "RAY_USAGE_STATS_ENABLED": "0"}

    import ray

    # Even with the dashboard and statistics off, Ray's API server asks cloud metadata services where it runs.
    with mock.patch("ray._private.node.Node.start_api_server"):
        context = ray.init(
            "local",
            num_cpus=2,
            num_gpus=0,
            # Finding a TPU would lead to the metadata service too.
            resources={"TPU": 0},
            include_dashboard=False,
            log_to_driver=False,
            object_store_memory=80 * 2**20,
            _node_ip_address="127.0.0.1",
            _temp_dir=sys.argv[1],
            _system_config={"prestart_worker_first_driver": False, "enable_worker_prestart": False},
        )
    print(context.address_info["gcs_address"], flush=True)
    sys.stdin.read()
    ray.shutdown()
