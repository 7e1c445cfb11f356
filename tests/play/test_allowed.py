"""What Sandstorm's live sheets offer keeps to the rulebook, and so does the simulator."""

import re
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from muster.play import live_game
from muster.text.findings import MusterError
from tests.play.seat import Seat
from tests.sandstorm.fighters import gun_of
from tests.support import JACKAL, club_file, force_file, part

CLUB = "[weapons.medium-laser]\ndice = 8\nminimum_range = 0\nranges = [3, 6, 9]"
LASERS = [part("medium-laser", "ra"), part("medium-laser", "la"), part("medium-laser", "ct") | {"rear": True}]
MECH = JACKAL | {"id": "m", "equipment": LASERS}
AT_HIM, AT_US = dict(unit="own/m", target="foe/m"), dict(unit="foe/m", target="own/m")
FRONT, OTHER, REAR = "medium-laser", "medium-laser-2", "medium-laser-3"


def mirror(*units, club=CLUB):
    seat = Seat(force_file(*units, club=club_file(club, game="sandstorm").name))
    seat.post("/foe", foe="list.toml")
    seat.mark("own-dice", 1)
    return seat


@pytest.fixture
def seat():
    return mirror(MECH)


def refusal(seat, kind, **values):
    return seat.do(kind, refused=True, **values).refusal


def test_one_blow_at_an_adjacent_enemy_after_all_fire(seat):
    assert "not adjacent" in refusal(seat, "kick", hexes=10, **AT_HIM)
    page = seat.look(tab="fire", hexes=10)
    assert 'id="kick"' not in page.html and "Kick: the target is not adjacent" in page.text
    assert "behind" in refusal(seat, "kick", behind=1, **AT_HIM)
    seat.do("kick", **AT_HIM)
    for blow in ("kick", "punch"):
        assert "has struck its blow" in refusal(seat, blow, **AT_HIM)
    assert "melee has begun" in refusal(seat, "fire", guns=FRONT, **AT_HIM)
    assert "melee has begun" in refusal(seat, "fire", guns=FRONT, **AT_US)


def test_two_units_stay_as_far_apart_as_their_first_shot_said(seat):
    seat.do("fire", 0, guns=FRONT, hexes=7, arc="rear", **AT_HIM)
    assert "not the range" in refusal(seat, "kick", **AT_HIM)
    assert "not the range" in refusal(seat, "fire", guns=FRONT, hexes=7, **AT_US)  # We are behind him.
    assert f'id="dice-{REAR}"' in seat.look(pane="foe", tab="fire").html
    assert "volley has been thrown" in refusal(seat, "fire", guns=OTHER, hexes=7, arc="rear", **AT_HIM)


def test_a_weapon_may_follow_a_volley_that_was_full():
    seat = mirror(MECH, club=f"{CLUB}\n[figures.volley-size]\nvalue = 1")
    for laser in (FRONT, OTHER):
        seat.do("fire", 0, guns=laser, hexes=1, **AT_HIM)
    assert seat["own/m/heat-made"] == 2 * 3


def test_a_mech_that_a_kick_destroys_still_strikes_back_in_that_turn_only(seat):
    for key in ("structure/ll", "armour/rl"):
        seat.mark(f"foe/m/{key}", 0)
    seat.mark("foe/m/structure/rl", 1)
    seat.do("kick", **AT_HIM)
    assert seat.alerts == ["Opponent: Chacal is destroyed", "Opponent: Chacal may still strike back"]
    page = seat.look(pane="foe", tab="fire")
    assert 'id="punch"' in page.html and 'id="walk"' not in page.html
    assert "Chacal (opponent) strikes" in seat.do("punch", 7, 7, **AT_US).text
    assert seat.facts()["armour:m:ct"] == 2 * 2  # 20 tons / 14, rounded up, for each arm.
    seat.post("/history", step="undo")
    seat.do("next-turn")
    assert "out of action" in refusal(seat, "punch", **AT_US)


def test_a_mech_that_fire_destroys_still_fires_but_does_not_strike(seat):
    seat.do("hit", unit="own/m", colour="ballistic", impacts=40, at="ct")
    assert "out of action" in refusal(seat, "kick", **AT_HIM)
    seat.do("fire", 5, 7, guns=FRONT, **AT_HIM)
    assert seat.facts(1) == {"armour:m:ct": 5}


def test_front_and_rear_weapons_never_share_a_target(seat):
    assert "rear only" in refusal(seat, "fire", guns=[FRONT, REAR], **AT_HIM)
    assert "behind" in refusal(seat, "fire", guns=[FRONT, REAR], behind=1, **AT_HIM)
    seat.do("fire", 0, guns=REAR, behind=1, **AT_HIM)
    assert "not the range or the arc" in refusal(seat, "fire", guns=FRONT, **AT_HIM)


def test_correcting_a_move_takes_back_its_fall_and_leaves_other_marks():
    seat = mirror(MECH | {"jump": 3, "equipment": LASERS[:1]})
    seat.do("move", 1, 7, unit="own/m", move="jump", hexes=3)
    assert seat.facts() == {"armour:m:ct": 2} and seat["own/m/slowed-next"]  # 20 tons / 10.
    seat.mark("own/m/armour/ct", seat["own/m/armour/ct"] - 1)
    for move in ("walk", "run"):
        seat.do("move", unit="own/m", move=move, hexes=2)
        assert seat.facts() == {"armour:m:ct": 1}
    assert [seat[f"own/m/{key}"] for key in ("slowed-next", "bad-landing", "heat-made")] == [0, 0, 2]


def test_a_move_is_kept_for_the_shots_at_it_and_closed_by_them(seat):
    seat.do("fire", 0, guns=FRONT, pace="target-faster", **AT_HIM)
    assert 'id="pace"' not in seat.look(tab="fire").html and "move −2 steps" in seat.page.text
    assert "another move" in refusal(seat, "move", unit="foe/m", move="walk", hexes=0)
    seat.do("move", unit="foe/m", move="walk", hexes=5)
    assert "already attacked" in refusal(seat, "move", unit="own/m", move="walk", hexes=2)
    assert "MP do not allow" in refusal(seat, "move", unit="foe/m", move="walk", hexes=40)


def test_only_totals_that_the_dice_can_give_are_taken():
    seat = mirror(MECH, club=f"{CLUB}\n[dice.energy]\nfaces = [0, 0, 2, 2, 4, 4]")
    page = seat.post(do="fire", guns=FRONT, **AT_HIM)
    assert 'id="total-12"' in page.html and 'id="total-13"' not in page.html
    assert "cannot add up to 13" in seat.post("/roll", total=13, refused=True).refusal


def test_a_hit_is_announced_to_another_phone_as_it_must_be_entered_there():
    seat = mirror(JACKAL | {"id": "m"})
    assert "(Gatling, 1 weapon)" in seat.do("fire", 2, unit="own/m", guns="gatling").text
    seat.do("hit", unit="own/m", colour="emp", impacts=9)
    seat.do("hit", unit="own/m", colour="kick", impacts=3)
    assert (seat["own/m/jammed"], seat["own/m/shaken"], seat.facts()["armour:m:ll"]) == (1, 1, 3)


def test_a_volley_from_another_phone_counts_its_weapons():
    seat = mirror(JACKAL | {"id": "m"})
    harpoons = {"unit": "own/m", "colour": "harpoon", "weapons": 2, "at": "ct"}
    assert "No effect: it takes 4 impacts" in seat.do("hit", impacts=3, **harpoons).text
    seat.do("hit", impacts=4, **harpoons)
    assert (seat["own/m/harpoons"], seat.facts()["armour:m:ct"]) == (2, 4)


def test_the_form_of_a_hit_offers_only_its_possible_sizes_and_forgets_them(seat):
    def offered(**query):
        html = seat.look(**query).html
        size = re.search(r'name="weapons" value="(\d)"', html)[1]
        return 'id="weapons"' in html, size, re.search(r'id="impacts-(\d+)"', html)[1]

    three = {re.search(r'name="(weapons-[\d-]+)"', seat.look().html)[1]: 3}
    assert offered(colour="energy", **three) == (True, "3", "6")  # A threshold of 2, and 2 more twice.
    assert offered(colour="cap", **three) == offered(colour="kick", **three) == (False, "1", "2")
    assert "Impacts taken: Left leg" in seat.look(colour="kick", at="hd").text
    seat.do("hit", unit="own/m", colour="punch", weapons=2, impacts=3, at="ct")
    assert seat.facts()["armour:m:ct"] == 2 * 3
    assert offered(colour="energy", **three) == (True, "1", "2")


def test_each_kind_of_hit_starts_with_a_capital_in_its_menu(seat):
    assert {"Flamer", "Portable EMP", "Kick"} <= set(re.findall(r">([^<]+)</option>", seat.look().html))


def test_the_firer_is_shown_the_threshold_of_his_volley(seat):
    page = seat.look(tab="fire", **{f"gun-{FRONT}": 1, f"gun-{OTHER}": 1})
    assert "Target: threshold 2 · 4 for 2 × Medium laser" in page.text


def test_a_harpoon_on_another_phone_opens_melee_only_within_its_range():
    seat = mirror({"id": "m", "design": "varan"})
    seat.do("fire", 4, unit="own/m", guns="harpoon", hexes=2)
    assert "if the harpoon held" in seat.look(tab="fire", target="elsewhere", hexes=2).text
    assert "not adjacent" in refusal(seat, "kick", unit="own/m", hexes=4)


def test_a_rack_that_is_destroyed_in_the_fire_phase_still_answers_in_it():
    racks = [
        part("mcp-4", "ra"),
        part("mcp-4-ammo", "rt"),
        part("mcp-anti-2", "la"),
        part("mcp-anti-2-ammo", "rt"),
    ]
    seat = mirror(MECH | {"equipment": racks})
    seat.do("hit", unit="foe/m", colour="ballistic", impacts=4 + 3, at="la")  # All its armour and structure.
    assert seat["foe/m/structure/la"] == 0
    seat.do("declare", guns="mcp-4", **AT_HIM)
    seat.do("intercept", unit="own/m", gun="mcp-4", answer="mcp-anti-2")
    assert (seat["foe/m/rounds/mcp-anti-2-ammo"], seat["foe/m/heat-made"]) == (50 - 1, 2)


# Any sequence of offered actions.


class Referee:
    """Follows a game from its actions alone, and holds each to the printed rules."""

    def __init__(self):
        self.seen = Counter()

    def begin_turn(self, game):
        self.at_start = {key: unit_of(game, key) for key in keys_of(game)}
        self.after_moves, self.after_fire = dict(self.at_start), None
        self.fired, self.struck, self.thrown, self.distance, self.behind = set(), set(), set(), {}, {}
        self.harpooned = set()

    def check(self, before, after, kind, values):
        self.seen[kind] += 1
        if kind == "move":
            self.check_move(after, **values)
        elif kind in ("fire", "declare"):
            self.check_fire(before, **values)
        elif kind in ("punch", "kick"):
            self.check_blow(before, kind, **values)
        if kind in ("fire", "resolve") and not any("declared" in each.key for each in after.alerts):
            self.thrown |= {(unit, target, gun.volley_key) for unit, gun, target in self.fired}

    def check_move(self, after, unit, move, hexes):
        first, now = self.at_start[unit], unit_of(after, unit)
        assert not first.is_wrecked and unit not in self.struck
        assert not any(gun.attacks for each, gun, _ in self.fired if each == unit)
        assert hexes <= first.speeds()._asdict().get(move, 0)
        if not self.distance:
            assert now.damage() == first.damage() or (move == "jump" and now.bad_landing)
            self.after_moves[unit] = now

    def check_position(self, unit, target, hexes, arc, behind):
        assert unit[:3] != target[:3]
        assert self.distance.setdefault(frozenset((unit, target)), hexes) == hexes
        assert self.behind.setdefault((unit, target), behind) == behind
        assert self.behind.setdefault((target, unit), arc == "rear") == (arc == "rear")

    def check_fire(self, before, unit, target, hexes, arc, behind, guns, **_):
        firer = self.after_moves[unit]
        assert not (self.struck or firer.is_wrecked or firer.shut_down)
        self.check_position(unit, target, hexes, arc, behind)
        for gun in (gun_of(firer, key) for key in guns):
            assert not any(each[:2] == (unit, gun) for each in self.fired) and gun in firer.condition.ready
            if gun.attacks:
                assert (
                    hexes <= gun.mounted.weapon.ranges[-1]
                    and (unit, target, gun.volley_key) not in self.thrown
                )
                assert not firer.profile.is_mech or gun.mounted.rear == behind
            if gun.is_emp:
                assert all(its.is_emp or not its.attacks for each, its, _ in self.fired if each == target)
            elif gun.colour.jammed_by_emp:
                assert not unit_of(before, unit).jammed
            if gun.is_harpoon:
                self.harpooned.add(frozenset((unit, target)))
        self.fired |= {(unit, gun_of(firer, key), target) for key in guns}
        heat = sum(gun.heat for each, gun, _ in self.fired if each == unit)
        assert firer.profile.heat_limit is None or heat <= firer.profile.heat_limit
        self.seen["answer"] += unit_of(before, unit).is_wrecked

    def check_blow(self, before, kind, unit, target, hexes, arc, behind, **_):
        self.after_fire = self.after_fire or {key: unit_of(before, key) for key in keys_of(before)}
        striker = self.after_fire[unit]
        self.check_position(unit, target, hexes, arc, behind)
        assert not (unit in self.struck or striker.is_wrecked or striker.shut_down)
        assert not any("declared" in each.key for each in before.alerts)
        assert (hexes == 1 and not behind) or frozenset((unit, target)) in self.harpooned
        assert not self.at_start[target].profile.flies
        assert striker.profile.is_mech or (kind == "kick" and striker.profile.machine.kind.endswith("mech"))
        assert not striker.profile.is_mech or len(striker.fired) < len(striker.profile.guns)
        self.struck.add(unit)


def view_of(game, key, **query):
    side, unit = key.split("/")
    return game.rules.view(game.marks, "sheet", int(side == "foe"), {"unit": unit, **query}, "cm")


def keys_of(game):
    return [key.removesuffix("/kills") for key in game.boxes if key.endswith("/kills")]


def unit_of(game, key):
    return game.rules._sheets[key].fighter(game.marks)


def offers(game, key, random):
    """What one unit's tabs offer and what they close, with their menus set at random."""
    query = {"tab": "fire"}
    for name in ("target", "hexes", "arc", "behind", "pace"):
        choices = [
            each for each in view_of(game, key, **query).fire.menus[name].choices if each != "elsewhere"
        ]
        query[name] = random.choice(choices[: random.choice([1, 99])] or [""])
    ticks = {f"gun-{gun.id}": "1" for gun in unit_of(game, key).profile.guns if random.random() < 0.7}
    fire, moves = view_of(game, key, **query, **ticks).fire, view_of(game, key, tab="move").moves
    aim = fire.aim.model_dump()
    offered = [
        ("move", dict(unit=key, move=move, hexes=random.choice(far))) for move, far in moves.open.items()
    ]
    offered += [("resolve", {"unit": key})] * (9 * bool(fire.declared))
    if not aim["target"]:
        return offered, []
    offered += [(kind, aim) for kind in ("fire", "fire", "fire", "declare") if aim["guns"]]
    offered += [(str(each.blow), aim) for each in fire.open_blows]
    closed = [(str(each.blow), aim) for each in fire.blows if each.closed]
    closed += [
        ("fire", aim | {"guns": [*aim["guns"], each.gun.id]}) for each in fire.guns if each.dice is None
    ]
    return offered, closed


def test_no_sequence_of_offered_actions_breaks_a_printed_rule(monkeypatch):
    designs = "khamsin", "harmattan", "gerboise", "woodcutter", "buzzard"
    seat, referee = mirror(*({"design": each} for each in designs), club=""), Referee()
    seat.mark("own-dice", 0)
    for seed in range(3):
        game, random = seat.game, Random(seed)
        monkeypatch.setattr(live_game, "_seed", random.random)
        for _ in range(5):
            referee.begin_turn(game)
            for _ in range(24):
                offered, closed = offers(game, random.choice(keys_of(game)), random)
                for kind, values in random.sample(closed, min(1, len(closed))):
                    with pytest.raises(MusterError):
                        game.with_action(kind, values)
                for kind, values in random.sample(offered, min(1, len(offered))):
                    before, game = game, replace(game, content=game.with_action(kind, values))
                    referee.check(before, game, kind, values)
            for alert in (each for each in game.alerts if each.action):
                game = replace(game, content=game.with_action("resolve", {"unit": alert.action[1]["unit"]}))
            game = replace(game, content=game.with_action("next-turn", {}))
    assert all(referee.seen[kind] for kind in ("move", "fire", "declare", "resolve", "punch", "kick"))
