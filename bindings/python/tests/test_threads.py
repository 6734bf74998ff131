import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import throng
from throng import Field


def test_a_step_lets_other_threads_run(make_stage):
    stage = make_stage(1000, threads=1)
    may_go, has_run = threading.Event(), threading.Event()
    other = threading.Thread(target=lambda: (may_go.wait(), has_run.set()))
    other.start()
    # Now the interpreter hands over only where a call releases the GIL.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        may_go.set()
        ran_during_a_step = any(stage.world.step(0.01) or has_run.is_set() for _ in range(10_000))
    finally:
        sys.setswitchinterval(interval)
        other.join()
    assert ran_during_a_step


def test_threads_take_turns_on_one_world(make_stage):
    shared, alone = make_stage(1000), make_stage(1000)
    for stage in (shared, alone):
        stage.world.write(Field.LAUNCH, stage.crowd, (0, 0, 2000))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(shared.world.step, [0.01] * 100))
    for _ in range(100):
        alone.world.step(0.01)
    assert shared.world.hash_state() == alone.world.hash_state()


def test_a_shared_level_can_change_while_another_world_steps(make_stage):
    owner = make_stage(0)
    guest = throng.World(share_level_with=owner.world)
    crowd = guest.add_characters(guest.add_profile(), [(0, y, 0) for y in range(-800, 800, 100)])
    crate = owner.world.add_box((100, -900, 0), (150, 900, 50))
    with ThreadPoolExecutor(1) as pool:
        steps = [pool.submit(guest.step, 0.01) for _ in range(300)]
        for _ in range(300):
            owner.world.remove_body(owner.world.add_body(crate))
    assert not any(step.exception() for step in steps)
    floor = owner.floor
    del owner
    guest.step(0.01)
    assert (guest.read(Field.FLOOR_BODY, crowd) == floor).all()
