"""The physics extensions of glTF, against what mechanics says."""

import math
import unittest
from typing import Any, Optional

from command import Json
from models import CUBE_CORNERS, CUBE_TRIANGLES, G, LIDLESS_TRIANGLES, Gltf, Vector, play, turn

FLOATING: Json = {"gravityFactor": 0}


class Case(unittest.TestCase):
    def assert_near(self, found: Vector, expected: Vector, tolerance: float = 0.01) -> None:
        self.assertLessEqual(math.dist(found, expected), tolerance, f"{found} is not {expected}")


class Shapes(Case):
    def test_each_rests_at_the_height_that_its_size_and_scale_give(self) -> None:
        lying = {"rotation": turn(2, math.pi / 2)}
        cases: list[tuple[str, Json, Json, float]] = [
            ("sphere", {}, {}, 0.5),
            ("sphere", {"radius": 1}, {"scale": [-2, 2, 2]}, 2),
            ("sphere", {"radius": 1}, {"scale": [2, 0.5, 1]}, 0.5),
            ("box", {"size": [1, 2, 3]}, {"scale": [1, -2, 1]}, 2),
            ("box", {}, {"matrix": [0, 3, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 1.6, 0, 1]}, 1.5),
            ("capsule", {}, {}, 0.5),
            ("capsule", {"height": 1, "radiusBottom": 0.6, "radiusTop": 0.2}, {}, 1.1),
            ("capsule", {"height": 1}, {"scale": [1, 2, 1]}, 1.5),
            ("cylinder", {}, {"scale": [2, 3, 2]}, 0.75),
            ("cylinder", {}, {"scale": [1, 1, 3], **lying}, 0.25),
            ("cylinder", {"height": 2, "radiusBottom": 1, "radiusTop": 0}, {}, 1),
        ]
        for kind, keys, place, height in cases:
            with self.subTest(kind=kind, keys=keys, place=place):
                model = Gltf()
                model.node("ground", collider=model.collider("plane"))
                motion = {"inertiaDiagonal": [0, 0, 0]}
                model.node("it", (0, height + 0.1, 0), motion=motion, collider=model.collider(kind, **keys), **place)
                self.assertAlmostEqual(play(model, 40).height("it"), height, delta=0.01)

    def test_the_wide_end_of_a_tapered_shape_is_where_the_file_says(self) -> None:
        for bottom in (0, 0.5):
            model = Gltf()
            model.node("funnel", collider=model.collider("cylinder", height=2, radiusBottom=bottom, radiusTop=2))
            model.ball("ball", (1.5, 1.4, 0))
            self.assertAlmostEqual(play(model, 40).height("ball"), 1.25, delta=0.01)

    def test_a_box_under_a_scaled_parent_is_sheared(self) -> None:
        """A square on its corner is stretched to a rhombus, whose top is at 3 / sqrt 2."""
        model = Gltf()
        square = model.node(rotation=turn(2, math.pi / 4), collider=model.collider("box"))
        model.node(scale=[1, 3, 1], children=[square])
        model.node("lid", (0, 3, 0), motion={"inertiaDiagonal": [0, 0, 0]}, collider=model.collider("box"))
        self.assertAlmostEqual(play(model, 40).height("lid"), 3 / math.sqrt(2) + 0.5, delta=0.01)

    def test_a_finite_plane_ends_and_has_the_sides_that_it_says(self) -> None:
        for two_sided in (False, True):
            model = Gltf()
            model.node(collider=model.collider("plane", sizeX=2, sizeZ=2, doubleSided=two_sided), scale=[2, 1, 1])
            model.ball("on", (1.5, 0.5, 0))
            model.ball("off", (0, 0.5, 1.5))
            model.ball("under", (0, -1, 0), motion={"gravityFactor": -1})
            run = play(model, 60)
            self.assertAlmostEqual(run.height("on"), 0.25, delta=0.01)
            self.assertLess(run.height("off"), -3)
            self.assertEqual(run.height("under") < 0, two_sided)

    def test_a_mesh_keeps_its_hollow_and_a_hull_fills_it(self) -> None:
        for hull, scale, height in [(False, 1, -0.75), (True, 1, 1.25), (False, -1, 1.25)]:
            model = Gltf()
            geometry = {"mesh": model.mesh(CUBE_CORNERS, LIDLESS_TRIANGLES), "convexHull": hull}
            model.node(collider={"geometry": geometry}, scale=[1, scale, 1])
            model.ball("ball", (0, 1.5, 0))
            self.assertAlmostEqual(play(model, 70).height("ball"), height, delta=0.01)

    def test_a_node_as_geometry_brings_its_children(self) -> None:
        model = Gltf()
        child = model.node(at=(5, 1, 0), mesh=model.mesh(CUBE_CORNERS, CUBE_TRIANGLES))
        source = model.node(mesh=0, children=[child])
        roots = [model.node(at=(0, 1, 0), scale=[2, 1, 1], collider={"geometry": {"node": source}}),
                 model.ball("low", (1.5, 2.5, 0)), model.ball("high", (11.5, 3.5, 0))]
        model.data["scenes"] = [{"nodes": roots}]
        run = play(model, 40)
        self.assert_near([run.height("low"), run.height("high")], [2.25, 3.25])

    def test_an_open_mesh_on_a_dynamic_body_becomes_its_hull(self) -> None:
        model = Gltf()
        model.floor()
        geometry = {"mesh": model.mesh(CUBE_CORNERS, LIDLESS_TRIANGLES)}
        model.node("box", (0, 0.5, 0), motion={}, collider={"geometry": geometry}, scale=[-1, 0.5, 1])
        model.ball("ball", (0, 1.5, 0))
        run = play(model, 40, warnings=["4 open edges"])
        self.assertAlmostEqual(run.height("ball"), 1.25, delta=0.01)

    def test_a_flat_floor_holds(self) -> None:
        square = [(-2, 0, -2), (-2, 0, 2), (2, 0, 2), (2, 0, -2)]
        for is_box in (False, True):
            model = Gltf()
            hull = {"geometry": {"mesh": model.mesh(square, [(0, 1, 2), (0, 2, 3)]), "convexHull": True}}
            model.node(collider=model.collider("box", size=[4, 0, 4]) if is_box else hull)
            model.ball("ball", (0, 2, 0))
            self.assertAlmostEqual(play(model, 60, warnings=["1 mm thick"]).height("ball"), 0.25, delta=0.01)

    def test_the_capsules_of_omi_and_of_godot(self) -> None:
        cases: list[tuple[Json, float]] = [({}, 1), ({"radius": 0.5, "height": 3}, 1.5),
                                           ({"radiusTop": 0.5, "radiusBottom": 0.5, "height": 3}, 2)]
        for keys, height in cases:
            model = Gltf(omi=True)
            model.floor()
            capsule = model.collider("capsule", **keys)
            model.node("it", (0, height + 0.1, 0), motion={"type": "dynamic"}, collider=capsule)
            self.assertAlmostEqual(play(model, 30).height("it"), height, delta=0.01)


class Bodies(Case):
    def test_names(self) -> None:
        model = Gltf()
        for name in ["오리", "오리", None, "node2", ""]:
            model.node(name, motion=FLOATING)
        self.assertEqual(list(play(model, 0).bodies), ["오리", "node1", "node2_2", "node2", "node4"])

    def test_a_collider_belongs_to_the_nearest_motion_above_it(self) -> None:
        model = Gltf()
        model.floor()
        leg = model.node(at=(0, -1, 0), collider=model.collider("box"))
        loose = model.ball("loose", (3, 0, 0))
        model.node("table", (0, 3.2, 0), motion={}, children=[model.node(scale=[2, 2, 2], children=[leg]), loose])
        run = play(model, 70)
        self.assertEqual(sorted(run.bodies), ["floor", "loose", "table"])
        self.assert_near([run.height("table"), run.height("loose")], [3, 0.25])

    def test_velocities_are_in_the_node_s_space(self) -> None:
        """The parent takes z to x. A mirror in z reverses a velocity along z, and leaves a spin about it."""
        for mirror in (1, -1):
            model = Gltf()
            motion = {"linearVelocity": [0, 0, 2], "angularVelocity": [0, 0, 3], **FLOATING}
            child = model.ball("ball", (0, 0, 1), motion=motion)
            model.node(rotation=turn(1, math.pi / 2), scale=[5, 5, 5 * mirror], children=[child])
            ball = play(model, 60).bodies["ball"]
            self.assert_near(ball["position"], [7 * mirror, 0, 0], 1e-4)
            self.assert_near(ball["angular_velocity"], [3, 0, 0], 1e-4)

    def test_a_mirrored_parent_reverses_its_child_s_turn(self) -> None:
        model = Gltf()
        model.node(scale=[-1, 1, 1], children=[model.node("it", rotation=turn(2, 0.5), motion={})])
        self.assert_near(play(model, 0).bodies["it"]["rotation"], turn(2, -0.5), 1e-6)

    def test_it_spins_about_its_scaled_centre_of_mass(self) -> None:
        model = Gltf()
        motion = {"centerOfMass": [1, 0, 0], "angularVelocity": [0, math.pi, 0], **FLOATING}
        model.node("it", scale=[2, 2, 2], motion=motion, collider=model.collider("sphere"))
        self.assert_near(play(model, 60).bodies["it"]["position"], [4, 0, 0])

    def struck(self, motion: Json, omi: bool = False, offset: float = 0) -> Json:
        """A ball of 1 kg at 4 m/s hits a box of side 1, `offset` above its middle, with no bounce or friction."""
        model = Gltf(omi)
        slick = model.listed("physicsMaterials", staticFriction=0, dynamicFriction=0, frictionCombine="minimum")
        model.ball("ball", (-0.8, offset, 0), motion={"mass": 1, "linearVelocity": [4, 0, 0], **FLOATING},
                   physicsMaterial=slick)
        model.node("box", motion={**motion, **FLOATING}, collider=model.collider("box"))
        return dict(play(model, 3).bodies["box"])

    def test_masses(self) -> None:
        cases: list[tuple[Json, bool, float]] = [
            ({"mass": 3}, False, 1), ({}, False, 4 / 1001), ({"mass": 0}, False, 0), ({"type": "dynamic"}, True, 2),
            ({"isKinematic": True}, False, 0),
        ]
        for motion, omi, speed in cases:
            with self.subTest(motion=motion):
                self.assertAlmostEqual(self.struck(motion, omi)["velocity"][0], speed, delta=0.02 * speed)

    def test_inertias(self) -> None:
        """The impulse is 4 / (1 + 1 / m + r^2 / I), and the spin r / I times that."""
        cases: list[tuple[Json, bool, float, float]] = [
            ({"inertiaDiagonal": [1, 1, 0.5]}, False, 1, 2),
            ({"inertiaDiagonal": [0.5, 1, 1], "inertiaOrientation": turn(1, math.pi / 2)}, False, 1, 2),
            ({"inertiaDiagonal": [0, 0, 0]}, False, 1, 0),
            ({"inertiaDiagonal": [1, 1, 0]}, False, 1, 0),
            ({"inertiaDiagonal": [0, 0, 0.5]}, False, 1, 2),
            ({"inertiaDiagonal": [0.5, 0, 0], "inertiaOrientation": turn(1, math.pi / 2)}, False, 1, 2),
            ({"mass": 0, "inertiaDiagonal": [0, 0, 0.5]}, False, 0, 2),
            ({"type": "dynamic", "inertiaDiagonal": [0, 0, 0]}, True, 1, 6),
        ]
        for motion, omi, per_mass, per_inertia in cases:
            with self.subTest(motion=motion):
                impulse = 4 / (1 + per_mass + 0.09 * per_inertia)
                box = self.struck({"mass": 1, **motion}, omi, 0.3)
                self.assertAlmostEqual(box["velocity"][0], impulse * per_mass, delta=0.1)
                self.assertAlmostEqual(box["angular_velocity"][2], -0.3 * impulse * per_inertia,
                                       delta=0.001 + 0.1 * per_inertia)

    def test_infinite_mass_and_inertia_keep_their_motion(self) -> None:
        model = Gltf()
        model.ball("top", (0, 0, 0), motion={"inertiaDiagonal": [0, 0, 0], "angularVelocity": [1, 2, 0]})
        model.ball("ram", (0, 5, 0), motion={"mass": 0, "inertiaDiagonal": [1, 1, 1], "linearVelocity": [2, 0, 0]})
        model.ball("ball", (1, 5, 0), motion=FLOATING)
        run = play(model, 60)
        self.assert_near(run.bodies["top"]["angular_velocity"], [1, 2, 0])
        self.assert_near(run.bodies["ram"]["position"], [2, 5, 0])


class Surfaces(Case):
    def test_mixing(self) -> None:
        """A block slides to a stop in v^2 / (2 mu g). Its friction is 0.2, and the floor's 0.8."""
        for own, floors, friction in [(None, None, 0.5), ("minimum", None, 0.2), (None, "maximum", 0.8),
                                      ("maximum", "average", 0.5), ("maximum", "minimum", 0.2),
                                      ("multiply", "maximum", 0.8), ("multiply", None, 0.16)]:
            with self.subTest(own=own, floors=floors):
                model = Gltf()
                materials = [model.listed("physicsMaterials", staticFriction=value, dynamicFriction=value,
                                          frictionCombine=mode) for value, mode in [(0.2, own), (0.8, floors)]]
                model.floor(physicsMaterial=materials[1])
                model.node("block", (0, 0.1, 0), motion={"linearVelocity": [3, 0, 0]},
                           collider={**model.collider("box", size=[1, 0.2, 1]), "physicsMaterial": materials[0]})
                slid = play(model, 130).bodies["block"]["position"][0]
                self.assertAlmostEqual(slid * 2 * friction * G / 9, 1, delta=0.04)

    def test_a_bounce_keeps_the_square_of_its_restitution(self) -> None:
        model = Gltf()
        model.floor()
        material = model.listed("physicsMaterials", restitution=0.8, restitutionCombine="maximum")
        model.ball("ball", (0, 2.25, 0), physicsMaterial=material)
        self.assertAlmostEqual(max(play(model, 90, "--every=1").track("ball", "position", 1)[45:]), 1.53, delta=0.05)

    def test_filters(self) -> None:
        cases: list[tuple[Json, bool]] = [
            ({"collideWithSystems": ["ground"]}, True), ({"collideWithSystems": ["other"]}, False),
            ({"notCollideWithSystems": ["ground"]}, False), ({"notCollideWithSystems": ["other"]}, True),
            ({"collisionSystems": ["ghost"]}, False), ({}, True),
        ]
        for omi in (False, True):
            model = Gltf(omi)
            model.floor(collisionFilter=model.listed("collisionFilters", collisionSystems=["ground"],
                                                     notCollideWithSystems=["ghost"]))
            for i, (keys, _) in enumerate(cases):
                model.ball(str(i), (i, 0.3, 0), collisionFilter=model.listed("collisionFilters", **keys))
            run = play(model, 30)
            self.assertEqual([run.height(str(i)) > 0 for i in range(len(cases))], [held for _, held in cases])

    def test_a_compound_trigger_is_one_body_that_stops_nothing(self) -> None:
        for omi in (False, True):
            model = Gltf(omi)
            parts = [model.node(at=(0, -y, 0), trigger=model.collider("box")) for y in (1, 3)]
            model.node("gate", children=parts, trigger={"nodes": parts})
            model.ball("ball", (0, 0, 0))
            run = play(model, 60, "--events")
            self.assertEqual([(event["type"], event["a"]) for event in run.report["events"]],
                             [("trigger_enter", "gate"), ("trigger_exit", "gate")] * 2)
            self.assertAlmostEqual(run.bodies["ball"]["velocity"][1], -G, delta=1e-3)


def lock(kind: str, *axes: int) -> Json:
    return {f"{kind}Axes": list(axes), "min": 0, "max": 0}


SLIDER = [lock("linear", 0, 2), lock("angular", 0, 1, 2)]
HINGE = [lock("linear", 0, 1, 2), lock("angular", 0, 1)]


class Joints(Case):
    def jointed(self, settings: Json, at: Vector = (0, 0, 0), omi: bool = False, motion: Optional[Json] = None,
                **place: Any) -> Gltf:
        """A ball of 2 kg at `at`, whose joint to the world is at the origin."""
        model = Gltf(omi)
        end = model.node(at=[-part for part in at])
        model.data["nodes"][model.ball("ball", at, motion={"mass": 2, **(motion or {})})]["children"] = [end]
        index = model.add("physicsJoints", settings, "OMI_physics_joint" if omi else model.body_extension)
        model.node(joint={"connectedNode": end, "joint": index}, **place)
        return model

    def test_a_pendulum_s_period(self) -> None:
        quarter = math.pi / 2 * math.sqrt((4 + 0.4 * 0.25**2) / (2 * G))
        for omi in (False, True):
            model = self.jointed({"limits": HINGE}, (2 * math.sin(0.1), -2 * math.cos(0.1), 0), omi)
            swing = play(model, 140, "--every=1").track("ball", "position", 0)
            back = max(i for i, x in enumerate(swing) if x < 0) + 1.5
            self.assertAlmostEqual(back / 60, 3 * quarter, delta=0.02)

    def test_a_limit_is_measured_along_the_joint_s_own_axis(self) -> None:
        for mirror, height in [(1, -1), (-1, -2)]:
            model = self.jointed({"limits": SLIDER + [{"linearAxes": [1], "min": -1, "max": 2}]}, scale=[1, mirror, 1])
            self.assertAlmostEqual(play(model, 90).height("ball"), height, delta=0.01)

    def test_a_limit_on_several_axes_is_radial(self) -> None:
        for axes, velocity in [([0, 2], [3, 0, 3]), ([0, 1, 2], [3, 3, 3])]:
            model = self.jointed({"limits": [{"linearAxes": axes, "min": 0, "max": 1}]},
                                 motion={"linearVelocity": velocity, **FLOATING})
            self.assertAlmostEqual(math.hypot(*play(model, 30).bodies["ball"]["position"]), 1, delta=0.01)

    def test_a_cone_holds_an_arm_at_its_angle(self) -> None:
        model = self.jointed({"limits": [lock("linear", 0, 1, 2), {"angularAxes": [1, 2], "max": 0.5}]}, (1, 0, 0))
        self.assert_near(play(model, 90).bodies["ball"]["position"], [math.cos(0.5), -math.sin(0.5), 0], 0.02)

    def test_soft_limits_and_drives_sag_by_weight_over_stiffness(self) -> None:
        drive: Json = {"type": "linear", "axis": 1, "mode": "force", "positionTarget": 1, "stiffness": 100,
                       "damping": 25}
        cases = [
            ({"limits": SLIDER + [{"linearAxes": [1], "min": 0, "stiffness": 100, "damping": 25}]}, -2 * G / 100),
            ({"limits": [{**lock("linear", 0, 1, 2), "stiffness": 100, "damping": 25}]}, -2 * G / 100),
            ({"limits": SLIDER, "drives": [drive]}, 1 - 2 * G / 100),
            ({"limits": SLIDER, "drives": [{**drive, "mode": "acceleration", "damping": 18}]}, 1 - G / 100),
            ({"limits": SLIDER, "drives": [drive, {**drive, "positionTarget": 0, "damping": 10}]}, 0.5 - G / 100),
            ({"limits": SLIDER, "drives": [{**drive, "maxForce": G}]}, -G),
            ({"limits": SLIDER, "drives": [{**drive, "maxForce": 0}]}, -2 * G),
        ]
        for settings, height in cases:
            with self.subTest(settings=settings):
                self.assertAlmostEqual(play(self.jointed(settings), 120).height("ball"), height,
                                       delta=0.005 + 0.01 * abs(height))

    def test_a_motor_reaches_its_speed(self) -> None:
        motor = {"type": "angular", "axis": 2, "mode": "acceleration", "velocityTarget": 3, "damping": 1}
        spin = play(self.jointed({"limits": HINGE, "drives": [motor]}), 60).bodies["ball"]["angular_velocity"]
        self.assert_near(spin, [0, 0, 3 * (1 - math.exp(-1))], 0.02)

    def test_jointed_bodies_collide_only_if_asked(self) -> None:
        for collides, height in [(False, -2), (True, 0.75)]:
            model = Gltf()
            settings = model.listed("physicsJoints", limits=SLIDER + [{"linearAxes": [1], "min": -2}])
            joint = {"connectedNode": model.ball("ball", (0, 1, 0)), "joint": settings, "enableCollision": collides}
            model.node("post", collider=model.collider("box"), children=[model.node(joint=joint)])
            self.assertAlmostEqual(play(model, 90).height("ball"), height, delta=0.01)


class Gravity(Case):
    def test_the_world_s(self) -> None:
        model = Gltf(omi=True)
        model.data["extensions"]["OMI_physics_gravity"] = {"gravity": 1.62, "direction": [1, 0, 0]}
        model.ball("ball", (0, 0, 0))
        self.assert_near(play(model, 60).bodies["ball"]["velocity"], [1.62, 0, 0], 1e-3)

    def within(self, gravity: Json, **place: Any) -> Gltf:
        model = Gltf(omi=True)
        model.node(trigger=model.collider("sphere", radius=50), extensions={"OMI_physics_gravity": gravity}, **place)
        return model

    def test_a_volume_adds_to_the_world_s_or_stops_it(self) -> None:
        for stop, fall in [(False, -G), (True, 0)]:
            model = self.within({"type": "directional", "gravity": 2, "stop": stop}, rotation=turn(2, math.pi / 2))
            model.ball("ball", (0, 0, 0))
            self.assert_near(play(model, 60).bodies["ball"]["velocity"], [2, fall, 0], 0.2)

    def test_a_circular_orbit_about_a_point(self) -> None:
        """At twice the unit distance, the pull is a quarter."""
        model = self.within({"type": "point", "gravity": 40, "point": {"unitDistance": 5}})
        model.data["extensions"]["OMI_physics_gravity"] = {"gravity": 0}
        model.ball("moon", (10, 0, 0), motion={"linearVelocity": [0, 10, 0]})
        self.assert_near(play(model, 120).bodies["moon"]["position"], [10 * math.cos(2), 10 * math.sin(2), 0], 0.4)
