"""Each key of a wing and of the air has its effect, by the formulas in wing.h."""

import math
import unittest

from command import Json, last_frame, report

MASS = 1000
PITCH = 0.1
PITCHED = {"axis": [0, 0, 1], "angle": PITCH}

# Dynamic pressure times area, for 2 m by 0.5 m at 10 m/s.
LOAD = 0.5 * 1.225 * 10**2


def after_a_step(wing: Json, **keys: object) -> Json:
    """A heavy body, at rest in a wind from +x."""
    body = {"mass": MASS, "inertia": [MASS] * 3, "wings": [{"span": 2, "chord": 0.5} | wing]}
    scene = {"dimensions": 3, "gravity": [0, 0, 0], "wind": [-10, 0, 0], "bodies": [body]} | keys
    return dict(last_frame(report(scene, "--steps", "1"))["body0"])


class Wings(unittest.TestCase):
    def check(self, drag: float, lift: float, wing: Json, **keys: object) -> None:
        x, y, _ = (part * 60 * MASS / LOAD for part in after_a_step(wing, **keys)["velocity"])
        self.assertAlmostEqual(-x, drag, delta=0.002)
        self.assertAlmostEqual(y, lift, delta=0.002)

    def test_the_coefficients(self) -> None:
        self.check(0.02, 0, {})
        self.check(0.1, 0, {"base_drag": 0.1})
        self.check(0.02 + 0.2 * 0.5**2, 0.5, {"camber_lift": 0.5, "induced_drag": 0.2})
        attack_lift = 3 * math.sin(PITCH) * math.cos(PITCH)
        self.check(0.02, attack_lift, {"rotation": PITCHED, "lift_slope": 3, "induced_drag": 0})

    def test_the_size(self) -> None:
        self.check(0.06, 0, {"span": 6})
        self.check(0.04, 0, {"chord": 1})

    def test_a_stall_loses_lift(self) -> None:
        steep = {"rotation": PITCHED | {"angle": 0.4}}
        stalled, flying = (after_a_step(steep | {"stall_angle": angle})["velocity"][1] for angle in (0.1, 0.5))
        self.assertLess(stalled, 0.8 * flying)

    def test_an_offset_wing_rolls_its_body(self) -> None:
        roll = after_a_step({"camber_lift": 0.5, "offset": [0, 0, 3]})["angular_velocity"][0]
        self.assertAlmostEqual(roll * 60 * MASS / LOAD, -1.5, delta=0.01)

    def test_the_air(self) -> None:
        self.check(0.04, 0, {}, air_density=2.45)
        self.check(0, 0, {}, wind=[0, 0, 0])
        self.check(-0.08, 0, {}, actions=[{"step": 1, "do": "set_wind", "wind": [20, 0, 0]}])
