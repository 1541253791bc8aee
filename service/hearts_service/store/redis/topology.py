"""Which server has a key: the only one, the master that the Sentinels name, or a Cluster's.

redis-py's own discovery works only with its clients' pools, which ``node`` does without.
"""

import random
import time
from abc import ABC, abstractmethod
from threading import Event, Thread

from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot
from redis.exceptions import AskError

from hearts_service import logs
from hearts_service.store.redis.failures import FAILURES, Unusable, report
from hearts_service.store.redis.node import Node
from hearts_service.store.redis.url import Endpoint, RedisAddress

SURVEY_SECONDS = 1  # between surveys when all is well
HURRIED_SURVEY_SECONDS = 0.1  # and while calls fail


class Topology:
    """A single server, which the others extend."""

    def __init__(self, address: RedisAddress, timeout: float) -> None:
        self._address, self._timeout = address, timeout
        self._nodes: dict[Endpoint, Node] = {}

    def node(self, key: str) -> Node:
        return self._node_at(self._address.endpoints[0])

    def redirect(self, source: Node, redirection: AskError) -> Node:
        raise Unusable("This is a Cluster node: begin REDIS_URL with redis+cluster://.")

    def doubt(self) -> None:
        """A call has failed, perhaps because a master has changed."""

    def close(self) -> None:
        for node in list(self._nodes.values()):
            node.hang_up()

    def _node_at(self, endpoint: Endpoint) -> Node:
        if endpoint not in self._nodes:
            self._nodes.setdefault(endpoint, Node(endpoint, self._address.options, self._timeout))
        return self._nodes[endpoint]


class _Surveyed(Topology, ABC):
    """Finds its masters in the background, so that no request waits on a search for them."""

    def __init__(self, address: RedisAddress, timeout: float) -> None:
        super().__init__(address, timeout)
        self._surveyed, self._doubted = Event(), Event()
        self._closed = False
        Thread(target=self._keep_surveying, daemon=True).start()

    def node(self, key: str) -> Node:
        if not self._surveyed.is_set():
            self._surveyed.wait(self._timeout)
        if node := self._master(key):
            return node
        raise Unusable("No master is known.")

    def doubt(self) -> None:
        self._doubted.set()

    def close(self) -> None:
        self._closed = True
        self._doubted.set()
        super().close()

    @abstractmethod
    def _master(self, key: str) -> Node | None: ...

    @abstractmethod
    def _informants(self) -> list[Node]: ...

    @abstractmethod
    def _learn_from(self, informant: Node) -> None: ...

    def _keep_surveying(self) -> None:
        while not self._closed:
            self._doubted.clear()
            for informant in self._informants():
                try:
                    self._learn_from(informant)
                    break
                except FAILURES as error:
                    report(error, informant)
            self._surveyed.set()
            time.sleep(HURRIED_SURVEY_SECONDS)
            self._doubted.wait(SURVEY_SECONDS)


class _Sentinel(_Surveyed):
    def __init__(self, address: RedisAddress, timeout: float) -> None:
        self._sentinels = [Node(at, address.sentinel_options, timeout) for at in address.endpoints]
        self._current: Node | None = None
        super().__init__(address, timeout)

    def close(self) -> None:
        super().close()
        for sentinel in self._sentinels:
            sentinel.hang_up()

    def _master(self, key: str) -> Node | None:
        return self._current

    def _informants(self) -> list[Node]:
        return self._sentinels

    def _learn_from(self, informant: Node) -> None:
        (named,) = informant.send(("SENTINEL", "GET-MASTER-ADDR-BY-NAME", self._address.group))
        if not named:
            raise Unusable("This Sentinel knows no master of the name in REDIS_URL.")
        master = self._node_at((named[0].decode(), int(named[1])))
        # A Sentinel that is cut off from the rest goes on naming the old master.
        try:
            (hello,) = master.send(("HELLO", 2))
        except FAILURES as error:
            report(error, master)
            raise Unusable(f"The master that it names, {master}, cannot be used.") from None
        if hello[hello.index(b"role") + 1] != b"master":
            raise Unusable(f"The master that it names, {master}, is a replica.")
        # Ask this one first from now on: while news spreads, others may still disagree.
        self._sentinels = sorted(self._sentinels, key=lambda other: other is not informant)
        if master is not self._current:
            logs.write("INFO", "redis_masters", servers=[str(master)])
            former, self._current = self._current, master
            if former:
                former.hang_up()


class _Cluster(_Surveyed):
    def __init__(self, address: RedisAddress, timeout: float) -> None:
        self._slots: list[Node | None] = [None] * REDIS_CLUSTER_HASH_SLOTS
        self._masters: set[Node] = set()
        self._members: set[Endpoint] = set()
        super().__init__(address, timeout)

    def redirect(self, source: Node, redirection: AskError) -> Node:
        self.doubt()
        return self._node_at((redirection.host or source.endpoint[0], redirection.port))

    def _master(self, key: str) -> Node | None:
        return self._slots[key_slot(key.encode())]

    def _informants(self) -> list[Node]:
        """In a new order each time, as a node that is cut off keeps its old map."""
        endpoints = list(self._members.union(self._address.endpoints))
        random.shuffle(endpoints)
        return [self._node_at(endpoint) for endpoint in endpoints]

    def _learn_from(self, informant: Node) -> None:
        (ranges,) = informant.send(("CLUSTER", "SLOTS"))
        if not ranges:
            raise Unusable("This Cluster has assigned no slots.")
        slots: list[Node | None] = [None] * REDIS_CLUSTER_HASH_SLOTS
        masters, members = set(), set()
        own_host = informant.endpoint[0]  # what a blank host stands for
        for first, last, *servers in ranges:
            shard = [(host.decode() if host else own_host, port) for host, port, *_ in servers]
            master = self._node_at(shard[0])
            slots[first : last + 1] = [master] * (last + 1 - first)
            masters.add(master)
            members.update(shard)
        if masters != self._masters:
            logs.write("INFO", "redis_masters", servers=sorted(map(str, masters)))
        former = self._masters - masters
        self._slots, self._masters, self._members = slots, masters, members
        for node in former:
            node.hang_up()


def open_topology(address: RedisAddress, timeout: float) -> Topology:
    kinds: dict[str, type[Topology]] = {"sentinel": _Sentinel, "cluster": _Cluster}
    return kinds.get(address.kind, Topology)(address, timeout)
