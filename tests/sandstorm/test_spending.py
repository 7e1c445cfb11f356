"""Advice on the points that a force has left."""

from tests.support import force_file, opened


def test_a_force_is_offered_another_unit_a_better_pilot_and_a_stronger_mech():
    total = opened(force_file({"design": "fennec"})).assess().total
    document = opened(force_file({"design": "fennec"}, limit=int(total) + 700))
    (topic,) = (each for each in document.advice() if each.key == "spending")
    forces = [document.with_choices(tip.result).assess() for tip in topic.tips]
    assert all(force.legal and force.total > total for force in forces)
    shapes = {
        (len(each.machines), each.machines[0].id == "fennec", each.machines[0].piloting) for each in forces
    }
    assert shapes == {(2, True, 2), (1, True, 3), (1, False, 2)}
