import _thread
import threading
import time

import pytest

import cutcard


@pytest.mark.parametrize(
    "work",
    [
        lambda: cutcard.run(rounds=10**15),
        lambda: cutcard.history(rounds=49_000_000, strategy="expected-value:shoe"),
        lambda: cutcard.poker(sample=10**10),
        lambda: cutcard.solve(over={"rules.decks": "1:32:1", "rules.blackjack_pays": "1:2:0.01"}),
    ],
)
def test_another_thread_can_interrupt_a_command_which_then_stops_working(work):
    # The timer needs the GIL, so this work would go on and on if it kept that.
    threading.Timer(1, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        work()
    for _ in range(100):
        used = time.process_time()
        time.sleep(0.3)
        if time.process_time() - used < 0.01:
            return
    pytest.fail("the job's threads are still working")
