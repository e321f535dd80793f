"""The Celery application, on Redis or SQS."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from time import time
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from bibgraph.errors import BibgraphError, install_advice
from bibgraph.sources.location import cause, printable

if TYPE_CHECKING:
    from celery import Celery

TASK = "bibgraph.read"
QUEUE = "bibgraph"
LEASE = 60  # seconds after which a silent worker's files go to another
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True, slots=True, repr=False)
class Broker:
    url: str
    queue: str = QUEUE
    lease: int = LEASE

    def __post_init__(self) -> None:
        if not self.url.startswith(("redis://", "rediss://", "sqs://")):
            raise BibgraphError("write the broker as redis://HOST:6379/0, rediss://... or sqs://")

    def __str__(self) -> str:
        return f"queue {self.queue} at {printable(self.url).partition('?')[0]}"

    @property
    def is_sqs(self) -> bool:
        return self.url.startswith("sqs://")

    def _transport_options(self) -> dict[str, Any]:
        if self.is_sqs:
            return {
                "is_secure": urlsplit(self.url).hostname not in _LOOPBACK,
                "wait_time_seconds": min(self.lease, 10),
                "polling_interval": 0.05,
            }
        # Keys of the queue's own, so that this short lease never applies to another application.
        keys = ("unacked_key", "unacked_index_key", "unacked_mutex_key")
        return {key: f"{self.queue}.{key}" for key in keys} | {
            "unacked_mutex_expire": self.lease,
            "socket_connect_timeout": 5,
            "unacked_restore_interval": self.lease / 4,
            "unacked_restore_throttle": 1,
        }

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """kombu, redis and botocore have no common base class of errors."""
        try:
            yield
        except BibgraphError:
            raise
        except ImportError as error:
            advice = install_advice("queue")
            raise BibgraphError(f"queues need the package {error.name}: {advice}") from error
        except Exception as error:
            raise BibgraphError(f"cannot use {self}: {cause(error)}") from None

    def connect(self) -> "Celery":
        """The application, once the broker has answered."""
        with self.reporting():
            from celery import Celery

            app = Celery("bibgraph", broker=self.url, set_as_current=False)
            app.conf.update(
                task_default_queue=self.queue,
                task_acks_late=True,
                task_acks_on_failure_or_timeout=False,
                task_ignore_result=True,
                accept_content=["json"],
                worker_prefetch_multiplier=1,
                worker_enable_remote_control=False,
                broker_connection_max_retries=None,
                broker_transport_options={"visibility_timeout": self.lease}
                | self._transport_options(),
            )
            with app.connection_for_write() as connection:
                connection.ensure_connection(max_retries=1, interval_start=1)
                connection.default_channel  # noqa: B018  (SQS is first asked here)
        return app

    def renew(self, channel: Any, messages: Iterable[Any]) -> None:
        """Extends the lease on messages, so that a long book is not handed out a second time."""
        for message in messages:
            if self.is_sqs:
                channel.sqs().change_message_visibility(
                    QueueUrl=message.delivery_info["sqs_queue"],
                    ReceiptHandle=message.delivery_tag,
                    VisibilityTimeout=self.lease,
                )
            else:
                with channel.conn_or_acquire() as redis:
                    redis.zadd(channel.unacked_index_key, {message.delivery_tag: time()}, xx=True)
