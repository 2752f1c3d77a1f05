import gc
import threading

from zidara_vtt.ui.gm.jobs import begin


def test_old_garbage_is_collected_before_a_thread_can_meet_it():
    threads = []

    class Leftover:
        def __del__(self):
            threads.append(threading.current_thread())

    leftover = Leftover()
    leftover.itself = leftover
    del leftover
    begin(gc.collect, lambda *_: None).result()
    assert threads == [threading.main_thread()]
