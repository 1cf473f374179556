"""Times one exact answer from a peer. Prints the fraction, then the milliseconds.

peers.py storm PATTERN PATTERN
peers.py icepool HEAPS DICE SIDES
peers.py keep DICE SIDES KEPT
peers.py duel DICE SIDES
peers.py longest FLIPS
peers.py ruin BARRIER PERCENT
peers.py reach TOTAL
peers.py pig GOAL
peers.py risk ATTACKERS DEFENDERS
peers.py pools DICE DICE
"""

import functools
import math
import operator
import sys
import tempfile
import time
from collections.abc import Callable
from fractions import Fraction

import icepool
import stormpy


def prism_player(name, pattern):
    """A fair coin, and how much of the pattern it has just shown. A tie is replayed."""

    def after(matched, flip):
        seen = pattern[:matched] + flip
        return max(n for n in range(len(seen) + 1) if seen.endswith(pattern[:n]))

    flips = "\n".join(
        f"[flip] {name}={n} -> 1/2:({name}'={after(n, 'H')}) + 1/2:({name}'={after(n, 'T')});"
        for n in range(len(pattern))
    )
    return f"""
        module player_{name}
            {name} : [0..{len(pattern)}];
            {flips}
            [replay] {name}={len(pattern)} -> ({name}'=0);
        endmodule
    """


def storm_race(first, second):
    players = prism_player("a", first) + prism_player("b", second)
    return storm(f"dtmc {players}", f"P=? [F a={len(first)} & b<{len(second)}]")


def storm_pig(goal: str) -> Callable[[], Fraction]:
    """The fewest turns to the goal. A turn is counted when it ends."""
    faces = " + ".join(f"1/6:(pot'=min(pot+{face},{goal}-score))" for face in range(2, 7))
    model = f"""mdp
        module pig
            score : [0..{goal}];
            pot : [0..{goal}];
            [roll] score+pot<{goal} -> 1/6:(pot'=0) + {faces};
            [hold] pot>0 -> (score'=min(score+pot,{goal})) & (pot'=0);
        endmodule
        rewards [roll] true : 1/6; [hold] true : 1; endrewards
    """
    return storm(model, f"Rmin=? [F score={goal}]")


def storm(prism: str, question: str) -> Callable[[], Fraction]:
    with tempfile.NamedTemporaryFile("w", suffix=".pm") as file:
        print(prism, file=file, flush=True)
        program = stormpy.parse_prism_program(file.name)
    [formula] = stormpy.parse_properties(question, program)
    model = stormpy.build_model[stormpy.Rational](program, [formula])

    def solve() -> Fraction:
        result = stormpy.model_checking(model, formula, only_initial_states=True)
        return result.get_value(model.initial_states[0])

    return solve


def icepool_nim(heaps, dice, sides):
    def solve():
        # A new die each time, since a die remembers its sums.
        heap = int(dice) @ icepool.Die(range(1, int(sides) + 1))
        return 1 - functools.reduce(operator.xor, [heap] * int(heaps)).probability(0)

    return solve


def icepool_keep(dice: str, sides: str, kept: str) -> Callable[[], Fraction]:
    def solve() -> Fraction:
        # The evaluator that sums a pool remembers its answers, so each run needs its own.
        pool = icepool.Die(range(1, int(sides) + 1)).pool(int(dice)).highest(int(kept))
        return icepool.evaluator.SumEvaluator().evaluate(pool).mean()

    return solve


def icepool_explode(dice: str, sides: str, kept: str) -> Callable[[], Fraction]:
    def solve() -> Fraction:
        # The least depth that is exact: by then one die alone has filled every kept place.
        pool = icepool.Die(range(1, int(sides) + 1)).explode_to_pool(int(dice), depth=int(kept) - 1)
        return pool.highest(int(kept)).sum().mean()

    return solve


def icepool_successes(dice: str, sides: str, target: str) -> Callable[[], Fraction]:
    def solve() -> Fraction:
        die = icepool.Die(range(1, int(sides) + 1)).map(lambda face: (face >= int(target)) - (face == 1))
        return (int(dice) @ die.simplify()).mean()

    return solve


def icepool_duel(dice: str, sides: str) -> Callable[[], Fraction]:
    def solve() -> Fraction:
        # A new die each time, since a die remembers its sums.
        total = int(dice) @ icepool.Die(range(1, int(sides) + 1))
        return (total > total).probability(True)

    return solve


def icepool_longest(flips):
    def extend(run, longest, is_same):
        run = run + 1 if is_same else 1
        return run, max(run, longest)

    def solve():
        # With a fair coin, all that matters is whether each flip repeats the one before.
        runs = icepool.Die([(1, 1)]).map(extend, icepool.coin(1, 2), star=True, repeat=int(flips) - 1)
        return runs.marginals[1].mean()

    return solve


def icepool_ruin(barrier, percent):
    barrier = int(barrier)

    def solve():
        step = icepool.Die({1: int(percent), -1: 100 - int(percent)}).simplify()
        walk = icepool.Die([0]).map(lambda at: at if abs(at) == barrier else at + step, repeat="inf")
        return walk.probability(barrier)

    return solve


def icepool_reach(total):
    # A new die each time, since a die remembers these means.
    return lambda: icepool.Die(range(1, 7)).mean_time_to_sum(int(total))


def icepool_hits(attack: int, defence: int) -> icepool.Die:
    """How many of the highest pairs the attack wins."""
    ours, theirs = (icepool.d6.pool(dice).highest(min(attack, defence)) for dice in (attack, defence))
    # An evaluator remembers its answers, so each run needs its own.
    return icepool.evaluator.SizeEvaluator().evaluate(ours.sort_pair(">", theirs))


def icepool_risk(attackers: str, defenders: str) -> Callable[[], Fraction]:
    def solve() -> Fraction:
        hits = functools.cache(icepool_hits)

        def battle(attackers: int, defenders: int) -> icepool.Die | tuple[int, int]:
            if attackers == 0 or defenders == 0:
                return attackers, defenders
            attack, defence = min(attackers, 3), min(defenders, 2)
            pairs = min(attack, defence)
            return hits(attack, defence).map(lambda won: (attackers - pairs + won, defenders - won))

        # A bound on the rounds is nearly a hundred times quicker than repeat="inf".
        armies = int(attackers), int(defenders)
        ends = icepool.Die([armies]).map(battle, star=True, repeat=sum(armies))
        return ends.marginals[1].probability(0)

    return solve


def icepool_pools(attack: str, defence: str) -> Callable[[], Fraction]:
    return lambda: icepool_hits(int(attack), int(defence)).mean()


PEERS = {
    "storm": storm_race,
    "icepool": icepool_nim,
    "keep": icepool_keep,
    "explode": icepool_explode,
    "successes": icepool_successes,
    "duel": icepool_duel,
    "longest": icepool_longest,
    "ruin": icepool_ruin,
    "reach": icepool_reach,
    "pig": storm_pig,
    "risk": icepool_risk,
    "pools": icepool_pools,
}


def main(peer, *question):
    solve = PEERS[peer](*question)
    best, deadline = math.inf, time.perf_counter() + 1
    while (start := time.perf_counter()) < deadline:
        chance = solve()
        best = min(best, time.perf_counter() - start)
    print(chance, best * 1000)


if __name__ == "__main__":
    main(*sys.argv[1:])
