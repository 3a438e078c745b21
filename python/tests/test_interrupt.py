import _thread
import threading
import time

import pytest

import cutcard


def test_another_thread_can_interrupt_a_run_which_then_stops_working():
    # The timer needs the GIL, so this run would go on for days if it kept that.
    threading.Timer(1, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        cutcard.run(rounds=10**15)
    for _ in range(100):
        used = time.process_time()
        time.sleep(0.3)
        if time.process_time() - used < 0.01:
            return
    pytest.fail("the run's threads are still playing")
