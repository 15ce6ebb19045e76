"""An exercise can be played and scored from Python."""

import furor


def test_a_trainee_calms_the_group_and_directs_it_to_safety() -> None:
    run = furor.Simulation("steward-training", observe=False)
    run.command("set-goal", crowd="trainee", goal={"position": (20, 12)})
    run.advance(10)
    assert run.objectives()[0]["status"] == "open"
    assert "the fear of “group” is below 0.3" in run.objectives()[0]["task"]

    run.command("act", by="trainee", act="calm", lasts=20)
    run.advance(20)
    run.command("act", by="trainee", act="direct", radius=5, lasts=5)
    run.advance(30)
    calm, direct = run.act_log()
    assert calm["after"]["fear"] < 0.3 < calm["before"]["fear"]
    assert (direct["heeded"], "reached 12 people" in direct["text"]) == (12, True)
    assert run.safe.sum() == run.summary()["people"]["safe"] == 12
    assert not run.waiting.any()
    assert run.summary()["score"]["points"] == 10


def test_those_whom_an_attacker_harms_are_listed() -> None:
    run = furor.Simulation("shopping-centre", observe=False)
    run.advance(40)
    down = run.ids[run.actions == "down"]
    assert sorted(harm["person"] for harm in run.harms()) == list(down) != []
