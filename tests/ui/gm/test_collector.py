import threading

from zidara_vtt.ui.collector import collect_if_due
from zidara_vtt.ui.gm.jobs import begin


def test_garbage_is_left_to_the_main_thread_however_much_a_worker_allocates(plain_window):
    threads = []

    class Leftover:
        def __del__(self):
            threads.append(threading.current_thread())

    leftover = Leftover()
    leftover.itself = leftover
    del leftover
    made = begin(lambda: [[] for _ in range(100_000)], lambda *_: None).result()
    assert made and threads == []
    collect_if_due()
    assert threads == [threading.main_thread()]
