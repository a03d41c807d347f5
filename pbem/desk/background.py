"""Long thinking, done a step at a time between the desk's calls. It reads and writes no file."""

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pbem.computer.search import Thinking


class Job:
    def __init__(self, question: Hashable, thinking: "Thinking[Any]") -> None:
        self.question, self._thinking = question, thinking
        self.is_done = False
        self._answer: Any = None
        self._failure: Exception | None = None

    @property
    def answer(self) -> Any:
        if self._failure:
            raise self._failure
        return self._answer

    def step(self) -> None:
        try:
            next(self._thinking)
        except StopIteration as done:
            self._answer, self.is_done = done.value, True
        except Exception as error:
            self._failure, self.is_done = error, True


class Background:
    """Whatever carries the calls gives it `step` after `step`, while no call is waiting."""

    def __init__(self) -> None:
        self._jobs: dict[Hashable, Job] = {}

    def job(self, slot: Hashable, question: Hashable, start: "Callable[[], Thinking[Any]]") -> Job:
        """The job on that question, begun if need be. It ends any other in its slot."""
        job = self._jobs.pop(slot, None)
        if job is None or job.question != question:
            job = Job(question, start())
        self._jobs[slot] = job
        return job

    def drop(self, slot: Hashable) -> None:
        self._jobs.pop(slot, None)

    @property
    def has_work(self) -> bool:
        return not all(job.is_done for job in self._jobs.values())

    def step(self) -> bool:
        """On the job that was last asked after. Says whether there is more to do."""
        if job := next((job for job in reversed(self._jobs.values()) if not job.is_done), None):
            job.step()
        return self.has_work
