"""What the annotations promise to Python, beyond the manual's example. check-prefix runs it beside spike.xml."""

import sys
import unittest
from pathlib import Path

import gi

gi.require_version("Gainstage", "1.0")
from gi.repository import Gainstage, Gio, GLib

MODE = Gainstage.Mode.PER_CHANNEL
LIVE = Gainstage.SolveFlags.LIVE


class Bindings(unittest.TestCase):
    def setUp(self) -> None:
        self.netlist = Gainstage.Netlist.new_from_file("spike.xml")
        self.target = Gainstage.Target.new_from_name(Gainstage.DEFAULT_TARGET)
        self.schedule = Gainstage.solve(self.netlist, self.target, MODE, LIVE, None)

    def test_each_function_has_a_binding(self) -> None:
        gir = Path(sys.argv[1]).read_text(encoding="utf-8")
        self.assertIn('c:identifier="gain_solve"', gir)
        self.assertNotIn('introspectable="0"', gir)

    def test_an_error_is_raised_with_its_cause(self) -> None:
        with self.assertRaises(GLib.Error) as raised:
            Gainstage.Target.new_from_name("no such board")
        self.assertTrue(raised.exception.matches(Gainstage.error_quark(), Gainstage.Error.NOT_FOUND))

    def test_a_missing_net_has_a_constant(self) -> None:
        self.assertEqual(self.netlist.find_net("no such net"), Gainstage.NO_NET)

    def test_a_schedule_reads_back_and_is_confirmed(self) -> None:
        copy = Gainstage.Schedule.new_from_bytes(self.schedule.to_xml(), "copy.xml")
        self.assertTrue(copy.equal(self.schedule))
        self.assertEqual(Gainstage.check(copy, None), (True, []))

    def test_a_list_of_inputs_is_simulated(self) -> None:
        simulation = Gainstage.Simulation.new(self.schedule, [1, 1])
        self.assertAlmostEqual(simulation.get_exact(0), 0.05 * (1.9 * (1 + 1.9 + 1.9) + 0.1))

    def test_each_callback_gets_its_own_data(self) -> None:
        points: list[int] = []
        fractions: list[float] = []
        sweep = Gainstage.Sweep.new(self.netlist, self.target)
        sweep.add_axis("dac.bits", "8..10")
        sweep.run(
            MODE, LIVE, lambda _, point, to: to.append(point), points, lambda done, to: to.append(done), fractions, None
        )
        self.assertEqual(sorted(points), [0, 1, 2])
        self.assertEqual(fractions, sorted(fractions))

    def test_a_list_of_outcomes_is_freed_once(self) -> None:
        text = GLib.Bytes.new(b"input a in [-1, 1]\ny = 0.5*a\noutput y within 0.1\n")
        netlist = Gainstage.Netlist.new_from_equations(text, "half.eq")
        choices, finest = Gainstage.find_fewest_bits(netlist, self.target, MODE, LIVE, Gainstage.WeightScaling.MAX)
        self.assertTrue(choices and all(choice.meets_tolerances() for choice in choices))
        self.assertLess(finest.get_total(0), choices[0].get_total(0))

    def test_solving_can_be_cancelled(self) -> None:
        cancellable = Gio.Cancellable()
        cancellable.cancel()
        with self.assertRaises(GLib.Error):
            Gainstage.solve(self.netlist, self.target, MODE, LIVE, cancellable)


unittest.main(argv=sys.argv[:1])
