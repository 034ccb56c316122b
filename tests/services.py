"""Real PostgreSQL, Redis and SeaweedFS on loopback, from the conda environment that DOCSEP_SERVICES names."""

import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path
from secrets import token_hex
from tempfile import mkdtemp

import boto3
import psycopg
import redis
from botocore.config import Config

from tests.e2e.server import wait_until


def program(name):
    return Path(os.environ["DOCSEP_SERVICES"], "bin", name)


def free_ports(count):
    with ExitStack() as held:
        return [held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


class Service:
    """It keeps its port and its data when it is stopped and started again."""

    user, stop_signal = None, signal.SIGKILL

    def __init__(self, within=None):
        self.folder, (self.port,), self.password = Path(mkdtemp(dir=within)), free_ports(1), token_hex(8)

    def start(self):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(self.command(), user=self.user, cwd=self.folder, stdout=log, stderr=log)
        wait_until(self._answers)

    def _answers(self):
        assert self.process.poll() is None, (self.folder / "log").read_text()
        with suppress(Exception):
            self.greet()
            return True

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait(60)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)


class Postgres(Service):
    # It refuses to run as root. SIGQUIT stops it as a crash would.
    user, stop_signal = "nobody" if os.geteuid() == 0 else None, signal.SIGQUIT
    launcher: tuple[str, ...] = ()

    def __init__(self, durable=False, within=None, options=()):
        super().__init__(within)
        self._options = [f"--fsync={durable}", *options]
        (self.folder / "password").write_text(self.password)
        for path in (self.folder, self.folder / "password") if self.user else ():
            shutil.chown(path, self.user)
        cluster = ["--username=docsep", "--pwfile=password", "--auth=scram-sha-256", "--encoding=UTF8", "--no-sync"]
        locale = ["--locale=C", "--locale-provider=icu", "--icu-locale=en-US"]
        subprocess.run(
            [*self.launcher, program("initdb"), *cluster, *locale, "data"],
            user=self.user,
            cwd=self.folder,
            check=True,
            capture_output=True,
        )

    def command(self):
        return [
            *self.launcher,
            program("postgres"),
            "-D",
            "data",
            "-h",
            "127.0.0.1",
            "-p",
            str(self.port),
            "-k",
            "",
            *self._options,
        ]

    def url(self, database="postgres"):
        return f"postgresql://docsep:{self.password}@127.0.0.1:{self.port}/{database}"

    def greet(self):
        psycopg.connect(self.url()).close()

    def new_database(self):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {(name := f'd{token_hex(4)}')}")
        return {"DATABASE_URL": self.url(name)}


class Redis(Service):
    def command(self):
        return [
            program("redis-server"),
            "--bind",
            "127.0.0.1",
            "--port",
            str(self.port),
            "--requirepass",
            self.password,
            "--save",
            "",
        ]

    @property
    def environment(self):
        return {"DOCSEP_BROKER_URL": f"redis://:{self.password}@127.0.0.1:{self.port}/0"}

    def greet(self):
        redis.Redis.from_url(self.environment["DOCSEP_BROKER_URL"]).ping()


class Seaweed(Service):
    def command(self):
        keys = {"accessKey": "docsep", "secretKey": self.password}
        identity = {"name": "docsep", "credentials": [keys], "actions": ["Admin", "Read", "Write", "List"]}
        (self.folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
        parts = [f"{part}.port{kind}" for part in ("master", "volume", "filer") for kind in ("", ".grpc")]
        ports = dict(zip([*parts, "s3.port.grpc"], free_ports(7), strict=True)) | {"s3.port": self.port}
        options = "-ip=127.0.0.1 -ip.bind=127.0.0.1 -dir=. -s3 -s3.config=s3.json -s3.port.iceberg=0 -volume.max=0"
        quick = "-master.telemetry=false -master.volumeSizeLimitMB=100 -master.raftHashicorp -master.electionTimeout=1s"
        return [
            program("weed"),
            "server",
            *options.split(),
            *quick.split(),
            *(f"-{name}={port}" for name, port in ports.items()),
        ]

    @property
    def environment(self):
        return {
            "DOCSEP_STORAGE_URL": "s3://docsep/team",
            "AWS_ENDPOINT_URL": f"http://127.0.0.1:{self.port}",
            "AWS_ACCESS_KEY_ID": "docsep",
            "AWS_SECRET_ACCESS_KEY": self.password,
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
            "no_proxy": "127.0.0.1",
        }

    @property
    def client(self):
        config = Config(proxies={}, retries={"total_max_attempts": 1}, read_timeout=5)
        keys = {"aws_access_key_id": "docsep", "aws_secret_access_key": self.password, "region_name": "us-east-1"}
        return boto3.client("s3", endpoint_url=self.environment["AWS_ENDPOINT_URL"], config=config, **keys)

    def greet(self):
        if not (client := self.client).list_buckets()["Buckets"]:
            client.create_bucket(Bucket="docsep")
        client.put_object(Bucket="docsep", Key="greeting", Body=b"hello")
