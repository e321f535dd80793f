"""Looks after the messages that a worker holds, which Celery does not."""

from contextlib import suppress
from threading import Event, Thread
from typing import TYPE_CHECKING, Any

from bibgraph.queue.broker import Broker

if TYPE_CHECKING:
    from celery import Celery


class Leases:
    """Renews the lease on each job in hand, and gives back those whose acknowledgement was lost.

    A lost acknowledgement otherwise holds its place in the worker for ever, and a worker whose
    places are all held never notices that the broker has returned.
    """

    def __init__(self, app: "Celery", broker: Broker) -> None:
        from celery.signals import task_received

        self._app, self._broker = app, broker
        self._held: set[Any] = set()
        self._ended: set[Any] = set()
        self._stopped = Event()
        task_received.connect(self._hold)
        Thread(target=self._keep, daemon=True).start()

    def _hold(self, request: Any, **_: Any) -> None:
        self._held.add(request.message)

    def _keep(self) -> None:
        while not self._stopped.wait(self._broker.lease / 4):
            # A job may end meanwhile, or the broker be away. At worst, a file is read twice.
            with suppress(Exception):
                self._look()

    def _look(self) -> None:
        from celery.worker.state import reserved_requests

        self._held -= {m for m in list(self._held) if m.acknowledged or m.channel.closed}
        in_hand = {request.message for request in list(reserved_requests)}
        if in_hand:
            with self._app.connection_for_write() as connection:
                self._broker.renew(connection.default_channel, in_hand)
        ended_before, self._ended = self._ended, self._held - in_hand
        for message in ended_before & self._ended:
            message.requeue()

    def close(self) -> None:
        self._stopped.set()
