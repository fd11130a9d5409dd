"""Files as people save them are read alike, and each mistake is named."""

import unittest

from command import Content, Json, eider, last_frame, report, run, scene_file

CLEAN = """{
  "version": 1,
  "dimensions": 3,
  "bodies": [
    {"name": "floor", "type": "static", "shapes": [{"type": "plane"}]},
    {"name": "오리 🦆", "position": [0, 2, 0],
     "shapes": [{"type": "sphere",
                 "radius": 0.5}]}
  ]
}"""

OPEN_MESH: Json = {"vertices": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]], "triangles": [[0, 2, 1], [0, 1, 3]]}


def with_body(dimensions: int = 3, **keys: object) -> Json:
    return {"dimensions": dimensions, "bodies": [{"name": "a"} | keys]}


def with_shape(kind: str, dimensions: int = 3, **keys: object) -> Json:
    return with_body(dimensions, shapes=[{"type": kind} | keys])


def with_joint(dimensions: int = 3, **keys: object) -> Json:
    return with_body(dimensions) | {"joints": [{"type": "hinge", "a": "a", "anchor": [0] * dimensions} | keys]}


def with_action(verb: str, **keys: object) -> Json:
    return with_body(type="static") | {"actions": [{"step": 2, "do": verb} | keys]}


def with_throw(**keys: object) -> Json:
    throw = {"step": 2, "do": "throw", "body": "a", "thrower": "b", "direction": [1, 0]} | keys
    return {"dimensions": 2, "bodies": [{"name": "a"}, {"name": "b", "type": "static"}], "actions": [throw]}


def with_water(dimensions: int = 3, **keys: object) -> Json:
    return {"dimensions": dimensions, "water": keys}


def with_wave(kind: str = "gerstner", dimensions: int = 3, **keys: object) -> Json:
    return with_water(dimensions, waves=[{"type": kind, "amplitude": 0.1, "wavelength": 10} | keys])


class SavedForms(unittest.TestCase):
    def test_each_gives_the_same_result(self) -> None:
        forms: dict[str, Content] = {
            "byte order mark": "\ufeff" + CLEAN,
            "CRLF": CLEAN.replace("\n", "\r\n"),
            "CR, with a comment": CLEAN.replace("1,", "1, // one").replace("\n", "\r"),
            "comments": "// it's {\n" + CLEAN.replace('"bodies"', '/* "a": [ */ "bodies"') + "// end",
            "banners": CLEAN.replace('"bodies"', '/**** // ****/ "bodies"').replace("0.5", "0.5 /**/"),
            "a schema": CLEAN.replace("{", '{"$schema": "C:\\\\a//b/*.json",', 1),
            "trailing commas": CLEAN.replace("}]", ",},]"),
            "letter case": CLEAN.replace("static", "Static").replace("sphere", "SPHERE"),
            "escapes": CLEAN.replace("오리 🦆", r"\uc624\ub9ac \ud83e\udd86"),
            "other spellings of numbers": CLEAN.replace("0.5", "5E-1").replace(": 3", ": 3.0"),
        }
        for encoding in ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"):
            forms[encoding] = CLEAN.encode(encoding)
            forms[f"{encoding} with a mark"] = ("\ufeff" + CLEAN).encode(encoding)
        right = last_frame(report(CLEAN))
        self.assertAlmostEqual(right["오리 🦆"]["position"][1], 0.5, delta=0.01)
        for form, content in forms.items():
            with self.subTest(form):
                self.assertEqual(last_frame(report(content)), right)


class Mistakes(unittest.TestCase):
    def refused(self, content: Content, *causes: str) -> None:
        with self.subTest(causes[0]):
            done = run(content, "--json")
            self.assertEqual((done.returncode, done.stdout), (2, ""))
            self.assertIn("scene.json", done.stderr)
            for cause in causes:
                self.assertIn(cause, done.stderr)

    def test_the_message_has_the_line_and_the_key(self) -> None:
        cause = "scene.json, line 8: bodies[1].shapes[0].radius: must be positive, not -0.5\n"
        self.refused(CLEAN.replace("0.5", "-0.5"), cause)
        self.refused(CLEAN.replace("0.5", "-0.5").replace("\n", " /* [\" */\r\n").encode("utf-16"), cause)

    def test_a_long_path_leaves_room_for_the_cause(self) -> None:
        with scene_file(CLEAN.replace("0.5", "0"), "오" * 80 + ".json") as path:
            self.assertRegex(eider("run", path).stderr, r"^eider: \.\.\..*오\.json, line 8: .*must be positive")

    def test_text(self) -> None:
        self.refused(" \n", "is empty")
        self.refused("[1]", "must be one JSON object")
        self.refused(CLEAN[:-1], "the file ends too soon")
        self.refused(CLEAN + "\n{}", "line 11: there is more text after the scene")
        self.refused(CLEAN.replace("0.5", "0,5"), 'line 8: a number takes a decimal point, not a comma, near `"radius"')
        self.refused(CLEAN.replace("0.5", "[" * 100_000), "nesting too deep")
        self.refused(CLEAN.replace("🦆", "").encode("euc-kr"), "line 6: this is not Unicode text")
        self.refused(CLEAN.replace("0.5", "0.5\0"), "line 8: this is not Unicode text")
        self.refused(CLEAN.replace("0.5", "5e"), "line 8: 5e is not a number")
        self.refused(CLEAN.replace("0.5", "1" * 30), "has too many digits")
        twice = CLEAN.replace("0.5", '1, "type": "box"')
        self.refused(twice, 'line 8: the key "type" is given twice; the first is on line 7')

    def test_invalid_bytes_are_refused_on_their_line(self) -> None:
        before, after = ("\ufeff" + CLEAN.replace("\n", "\r\n")).split("🦆")
        for encoding, invalid in [
            ("utf-8", b"\xc0\x80"), ("utf-8", b"\xed\xa0\x80"), ("utf-8", b"\xf4\x90\x80\x80"),
            ("utf-8", b"\xf8\x88\x80\x80\x80"), ("utf-16-le", b"\x00\xd8"), ("utf-16-be", b"\xdc\x00"),
            ("utf-16-le", b"\0\0"), ("utf-32-le", b"\0\0\x11\0"), ("utf-32-be", b"\0\0\xd8\0"),
        ]:
            self.refused(before.encode(encoding) + invalid + after.encode(encoding), "line 6: this is not Unicode text")
        for encoding in ("utf-8", "utf-16-le", "utf-32-be"):
            self.refused((before + "🦆").encode(encoding)[:-1], "line 6: this is not Unicode text")

    def test_slips_of_typing(self) -> None:
        self.refused(CLEAN.replace('"sphere"', "“sphere”"), "line 7: this is a curly quote")
        self.refused(CLEAN.replace(" 0.5", "\u00a00.5"), "line 8: this is a no-break space")
        self.refused(CLEAN.replace("0, 2", "0, −2"), "line 6: this is not the keyboard's minus sign")
        self.refused(CLEAN.replace("0, 2", "0，2"), "line 6: this is a full-width character", "`리 🦆")
        self.refused(CLEAN.replace("0.5", ".5"), "line 8: a number needs a digit before its point")
        self.refused(CLEAN.replace('"static"', "static"), "line 5: a value is missing, or a word is not in quotes")
        self.refused(CLEAN.replace('"floor"', '"floor'), "line 5: a quote is missing on this line")
        self.refused(CLEAN.replace("}]},", "}]}"), "line 6: a comma or a ] is missing")
        self.refused(CLEAN.replace("floor", "C:\\Users"), "line 5: this \\ starts no escape")
        self.refused("# a pond\n" + CLEAN, "line 1: a comment starts with //")
        self.refused(CLEAN + " /* end", "the file ends too soon")
        for spelling in ("1-2", "1.2.3", "1e2e3", "0x10", "5m", "1/2"):
            self.refused(CLEAN.replace("0.5", spelling), "line 8: ", spelling)

    def test_a_key_is_found_twice_however_it_is_spelt(self) -> None:
        self.refused(CLEAN.replace("0.5", r'1, "\u0072adius": 2'), "line 8: the key ", "is given twice")
        self.refused(CLEAN.replace("radius", r"radius\u0000x"), "must not contain")

    def test_numbers(self) -> None:
        for spelling in ("NaN", "Infinity", "-Infinity", "1e999"):
            self.refused(CLEAN.replace("0.5", spelling), f"radius: must be a finite number, not {spelling}")
        self.refused(CLEAN.replace("0.5", "1e7"), "radius: must be at most 1e+06, not 1e7")
        self.refused(CLEAN.replace("0.5", '"0.5"'), 'radius: must be a number, not the text "0.5"')
        self.refused(CLEAN.replace("0.5", "null"), "radius: must be a number, not null")
        self.refused(with_body(position=[1, 2]), "position: must have 3 numbers in a 3D scene, not 2")
        self.refused(with_body(2, velocity=[1, 2, 3]), "velocity: must have 2 numbers in a 2D scene, not 3")
        self.refused(with_body(position=5), "position: must be a list of 3 numbers, not a number")
        self.refused(with_body(position=[0, 1e10, 0]), "position[1]: must be at most 1e+09")
        self.refused(with_body(gravity_scale=1e39), "gravity_scale: must be at most")

    def test_scene(self) -> None:
        self.refused({"version": 99, "ocean": 1}, "version: is 99, but Eider ", "needs a later Eider")
        self.refused({"bodies": []}, 'needs the key "dimensions"')
        self.refused(with_body() | {"version": 1.5}, "needs a later Eider")
        self.refused(with_body() | {"version": 0}, "version: must be a whole number")
        self.refused({"dimensions": 4}, "dimensions: must be a whole number from 2 to 3, not 4")
        self.refused(with_body() | {"time_step": 0}, "time_step: must be positive, not 0")
        self.refused(with_body() | {"sub_steps": 1.5}, "sub_steps: must be a whole number from 1 to 64")
        self.refused(with_body() | {"sleep": "no"}, "sleep: must be true or false")
        self.refused(with_body() | {"bodies": {}}, "bodies: must be a list")
        self.refused(with_body() | {"bodies": [1]}, "bodies[0]: must be an object")
        self.refused(with_body() | {"mix_priority": ["minimum"] * 2}, "mix_priority[1]: this mode is listed twice")

    def test_unknown_words(self) -> None:
        self.refused(CLEAN.replace("radius", "raduis"), 'unknown key "raduis"; did you mean "radius"?')
        self.refused(CLEAN.replace("radius", "Radius"), 'did you mean "radius"?')
        self.refused(CLEAN.replace("sphere", "shpere"), 'unknown shape type "shpere"; did you mean "sphere"?')
        self.refused(with_body(centre_of_mass=[0, 0, 0]), 'did you mean "center_of_mass"?')
        self.refused(with_body(type="heavy"), 'type "heavy"; the choices are dynamic, kinematic, static\n')
        self.refused(with_shape("box", radius=1), 'unknown key "radius"; the choices are size, offset')
        self.refused(with_body(locks=["z"]), 'locks[0]: unknown lock "z"')
        self.refused(with_body() | {"x" * 1000: 1}, "unknown key")
        self.refused(CLEAN.replace('"type": "sphere', '"tpye": "sphere'), 'line 7: ', '"tpye"; did you mean "type"?')
        self.refused(CLEAN.replace("dimensions", "dimension"), '"dimension"; did you mean "dimensions"?')
        self.refused(with_body(floats={"point": []}), '"point"; did you mean "points"?')
        self.refused(with_joint(a="Dcuk") | with_body(name="duck"), 'no body is named "Dcuk"; did you mean "duck"?')

    def test_bodies(self) -> None:
        self.refused(CLEAN.replace("오리 🦆", "floor"), 'line 6: bodies[1].name: "floor" is already the name of bodies[0]')
        self.refused(with_body(name=""), "name: must not be empty")
        self.refused(with_body(name="a\0b"), "name: must not contain")
        self.refused(with_body(mass=0), "mass: must be positive")
        self.refused(with_body(drag=-1), "drag: must be at least 0")
        self.refused(with_body(2, inertia=-1), "inertia: must be positive")
        self.refused(with_body(inertia=[1, -1, 1]), "bodies[0].inertia: ")
        self.refused(with_body(inertia=1), "inertia: must be [xx, yy, zz]")
        self.refused(with_body(rotation=[0, 90, 0]), "rotation: must be a quaternion")
        self.refused(with_body(rotation=[0, 0, 0, 2]), "rotation: a quaternion must have length 1, not 2")
        self.refused(with_body(rotation={"axis": [0, 0, 0], "angle": 1}), "the axis has no length")
        self.refused(with_body(type="static", velocity=[1, 0, 0]), "a static body cannot have a velocity")

    def test_shapes(self) -> None:
        self.refused(with_body(shapes=[{}]), 'shapes[0]: needs the key "type"')
        self.refused(with_shape("capsule", radius=1), 'shapes[0]: needs the key "height"')
        self.refused(with_shape("capsule", radius=1, height=1), "height")
        self.refused(with_shape("plane"), "plane")
        self.refused(with_shape("box", size=[1, 0, 1]), "size[1]: must be positive")
        self.refused(with_shape("cone", 2, radius=1, height=1), '"cone" applies only to a 3D scene')
        self.refused(with_shape("hull", 2, points=[[0, 0], [1, 1], [2, 2]]), "points: the hull is flat")
        self.refused(with_shape("hull", points=[[x, y, 0] for x in (0, 1) for y in (0, 1)]), "the hull is flat")
        self.refused(with_shape("hull", points=[]), "shapes[0].points: ")
        self.refused(with_shape("sphere", radius=1, density=0), "density: must be positive")
        self.refused(with_shape("sphere", radius=1, restitution=2), "restitution: must be at most 1")
        self.refused(with_shape("sphere", radius=1, static_friction=0.1), 'must be at least "friction"')
        self.refused(with_shape("sphere", radius=1, trigger=True, response="none"), "disagree")
        self.refused(with_shape("sphere", radius=1, belongs_to=[64]), "belongs_to[0]: must be a whole number")

    def test_joints(self) -> None:
        self.refused(with_joint(b="goose"), 'joints[0].b: no body is named "goose"')
        self.refused(with_joint(b="a"), "must be two different bodies")
        self.refused(with_joint(a=None), "must be two different bodies")
        self.refused(with_joint(axis=[0, 0, 0]), "axis: must not be zero")
        self.refused(with_joint(2, axis=[0, 0, 1]), "axis: applies only to a 3D scene")

    def test_keys_that_would_do_nothing(self) -> None:
        self.refused(with_joint(type="slider", axis=[1, 0, 0]), 'axis: a slider travels along its "direction"')
        self.refused(with_joint(direction=[1, 0, 0]), 'direction: a hinge turns about its "axis"')
        self.refused(with_joint(type="fixed", axis=[1, 0, 0]), "axis: does not apply to this type of joint")
        self.refused(with_joint(type="rope", length=1, limits=[0, 2]), 'length: does not apply with "limits"')
        self.refused(with_joint(type="spring", stiffness=1, spring={}), "spring: would replace")
        self.refused(with_joint(limits=[0, 1], axes={"angular_z": {"limits": [0, 2]}}), "angular_z: sets again")
        two = {"bodies": [{"name": "a"}, {"name": "b"}]}
        self.refused(with_joint(b="b", frame_a={}) | two, "anchor: applies with frames only if one end is the world")
        self.refused(with_body(asleep=True, velocity=[1, 0, 0]), '"asleep" cannot have a velocity')

    def test_actions_before_the_first_step(self) -> None:
        self.refused(with_action("destroy", body="goose"), 'actions[0].body: no body is named "goose"')
        self.refused(with_action("destroy"), 'needs the key "body"')
        self.refused(with_action("save", step=0), "step: must be a whole number from 1")
        self.refused(with_action("save", until=1), '"until" must not be before "step"')
        self.refused(with_action("restore"), 'no "save" comes before this "restore"')
        self.refused(with_action("teleport", body="a"), 'needs the key "position", "rotation" or both')
        self.refused(with_action("set_velocity", body="a", velocity=[1, 0, 0]), '"a" is static')
        self.refused(with_action("force", body="a", force=[1, 0, 0], mode="shove"), 'force mode "shove"')
        self.refused(with_action("raycast", rays=[[1, 2, 3, 0, 0, 0]]), "rays[0]: the ray's displacement is zero")

    def test_explosions(self) -> None:
        blast: Json = {"position": [0, 0, 0], "force": 1}
        self.refused(with_action("explode", radius=-1, **blast), "actions[0].radius: must be at least 0, not -1")
        self.refused(with_action("explode", position=[0, 0, 0]), 'needs the key "force"')
        self.refused(with_action("explode", measure="centre", **blast), 'did you mean "center"?')
        self.refused(with_action("explode", ignored_body="b", **blast), 'ignored_body: no body is named "b"')
        self.refused(with_action("explosion_force", body="a", **blast), '"a" is static')

    def test_throws(self) -> None:
        self.refused(with_throw(direction=[0, 0]), "actions[0].direction: must not be zero")
        self.refused(with_throw(thrower="a"), "actions[0].thrower: must not be the boomerang itself")
        self.refused(with_throw(body="b", thrower="a"), '"b" is static')
        self.refused(with_throw(mode="force"), "the choices are impulse, velocity_change")
        self.refused(with_throw(pulse=1), 'pulse: applies only with "slowing": "by_pulses"')
        self.refused(with_throw(slowing="by_pulses", range=1), 'range: applies only with "slowing": "evenly"')
        for key in ("speed", "range", "pulse", "pulse_interval", "return_speed", "patience"):
            self.refused(with_throw(**{key: 0}), f"{key}: must be positive")

    def test_fields(self) -> None:
        self.refused(with_shape("sphere", radius=1, field={}), "shapes[0].field: only a trigger can have a field")
        self.refused(with_shape("sphere", radius=1, trigger=True, field={"drag": -1}), "field.drag: must be at least 0")
        self.refused(with_shape("sphere", radius=1, field={"mode": "impulse"}), "the choices are force, acceleration")
        self.refused(with_shape("sphere", 2, radius=1, surface_velocity=[1, 0, 0]), "must have 2 numbers")
        self.refused(with_action("set_field", body="a", shape=2, field=None), 'shape: "a" has no shapes[2]')
        on_a_solid = with_action("set_field", body="a", field={}) | with_shape("sphere", radius=1)
        self.refused(on_a_solid, 'shapes[0] of "a" is not a trigger')

    def test_wings_and_air(self) -> None:
        self.refused(with_body(wings=[{"span": 1}]), 'wings[0]: needs the key "chord"')
        self.refused(with_body(wings=[{"span": 1, "chord": 1, "stall_angle": 15}]), "stall_angle")
        self.refused(with_body() | {"air_density": -1}, "air_density: must be at least 0")
        self.refused(with_body(2, wings=[]), "wings: applies only to a 3D scene")
        self.refused(with_body(2) | {"wind": [1, 0]}, "wind: applies only to a 3D scene")
        self.refused(with_body(2) | {"air_density": 1}, "air_density: applies only to a 3D scene")
        self.refused(with_action("set_wind") | {"dimensions": 2}, '"set_wind" applies only to a 3D scene')

    def test_meshes(self) -> None:
        corners = OPEN_MESH["vertices"]
        self.refused(with_shape("mesh"), 'shapes[0]: needs the key "vertices" or "mesh"\n')
        self.refused(with_shape("mesh", mesh="goose"), 'shapes[0].mesh: no mesh is named "goose"')
        self.refused(with_shape("mesh", mesh=OPEN_MESH, **OPEN_MESH), '"vertices" or "mesh", not both')
        self.refused(with_shape("mesh", mesh=OPEN_MESH, triangles=[]), 'triangles: applies only with "vertices"')
        self.refused(with_shape("mesh", vertices=[]), "vertices: must not be empty")
        self.refused(with_shape("mesh", vertices=corners, triangles=[]), "triangles: must not be empty")
        self.refused(with_shape("mesh", vertices=corners, triangles=[0, 1, 2]), "triangles[0]: must be a list of 3")
        beyond = with_shape("mesh", vertices=corners, triangles=[[0, 1, 2], [1, 4, 2]])
        self.refused(beyond, "triangles[1][1]: must be a whole number from 0 to 3, not 4")
        self.refused(with_shape("mesh", 2, triangles=[]), 'unknown key "triangles"')
        self.refused(with_body() | {"meshes": []}, "meshes: must be an object")
        self.refused(with_body() | {"meshes": {"duck": {}}}, 'meshes.duck: needs the key "vertices"')
        self.refused(with_body() | {"meshes": {"duck": {"vertices": corners}}}, "meshes.duck: ", "multiple of 3")

    def test_an_open_mesh_is_blamed_where_it_must_be_closed(self) -> None:
        named = {"meshes": {"sheet": OPEN_MESH}}
        self.refused(with_shape("mesh", mesh="sheet") | named, "bodies[0].shapes[0]: ", "open")
        self.refused(with_body(floats={"mesh": "sheet"}) | named, "bodies[0].floats.mesh: ", "open")
        ends = with_shape("mesh", 2, vertices=[[0, 0], [1, 0], [0, 1]], segments=[[0, 1], [1, 2]])
        self.refused(ends, "bodies[0].shapes[0]: ", "is not closed: it has 2 loose ends")

    def test_a_name_is_found_twice_among_many_meshes(self) -> None:
        meshes = ",\n".join(f'"m{i}": {{}}' for i in [*range(200), 150])
        self.refused(f'{{"meshes": {{{meshes}}}}}', 'line 201: the key "m150" is given twice; the first is on line 151')

    def test_water(self) -> None:
        self.refused(with_body() | {"water": 0}, "water: must be an object")
        self.refused(with_water(level=1, position=[0, 1, 0]), 'water: takes the key "level" or "position", not both')
        self.refused(with_water(size=[1, -1, 1]), "water.size[1]: must be at least 0")
        self.refused(with_water(density=0), "water.density: must be positive")
        self.refused(with_water(2, heading=1), "water.heading: applies only to a 3D scene")
        self.refused(with_water() | {"water_time": 1e300}, "water_time: ")
        twins = with_body() | {"water": [{}, {"name": "water0"}]}
        self.refused(twins, 'water[1].name: "water0" is already the name of water[0]')
        self.refused(with_action("water_height", points=[]), 'actions[0]: the scene has no "water"')
        self.refused(with_action("water_height", points=[], water="sea") | with_water(), 'no water is named "sea"')
        self.refused(with_action("water_height", points=[[0, 0, 0]]) | with_water(), "points[0]: must have 2 numbers")

    def test_waves(self) -> None:
        self.refused(with_wave("tidal"), 'wave type "tidal"; the choices are sine, gerstner, duck_pond, wind')
        self.refused(with_wave("sine", steepness=1), 'waves[0].steepness: applies only with "type": "gerstner"')
        self.refused(with_wave(wavelength=0), "water.waves[0].wavelength: must be positive")
        self.refused(with_wave(wavelength=1e-4), "water.waves[0].wavelength: must be at least 0.001")
        self.refused(with_wave(amplitude=-1), "amplitude: must be at least 0")
        self.refused(with_wave(direction=[0, 0]), "direction: must not be zero")
        self.refused(with_wave("sine", 2, direction=[1, 0]), "direction: must have 1 number in a 2D scene, not 2")
        self.refused(with_water(waves=[{"type": "wind", "wind": [1, 1, 0]}]), "waves[0]: wind must be level")
        self.refused(with_water(waves=[{"type": "duck_pond", "rate": 1e9}]), "waves[0]: rate")
        breeze = {"type": "wind", "wind": [1, 0, 0], "count": 62}
        self.refused(with_water(waves=[breeze | {"count": 65}]), "count: must be a whole number from 1 to 64")
        self.refused(with_water(waves=[breeze, {"type": "duck_pond"}]), "waves[1]: this makes 66 waves")

    def test_the_wave_that_makes_the_crests_loop_is_blamed(self) -> None:
        waves = ",\n".join(['{"type": "gerstner", "amplitude": 0.6, "wavelength": 10}'] * 4)
        scene = f'{{"dimensions": 2, "water": [{{}}, {{"waves": [{waves}]}}]}}'
        self.refused(scene, "line 3: water[1].waves[2]: ", "loop")

    def test_floats(self) -> None:
        point = [[0, 0, 0]]
        self.refused(with_body(floats={}), 'floats: needs the key "points" or "mesh"')
        self.refused(with_body(floats={"points": point, "mesh": "a"}), '"points" or "mesh", not both')
        self.refused(with_body(floats={"points": point}), 'floats: needs the key "stiffness"')
        self.refused(with_body(floats={"points": point, "stiffness": 0}), "stiffness: must be positive")
        self.refused(with_body(floats={"points": [], "stiffness": 1}), "floats.points: must not be empty")
        hull = {"vertices": [[0, 0, 0], [1, 0, 0], [0, 1, 0]]}
        self.refused(with_body(floats={"mesh": hull, "water_drag": 1}), 'water_drag: applies only with "points"')
