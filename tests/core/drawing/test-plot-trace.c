#include "drawing/gain-plot-trace-private.h"
#include "gain-test.h"

#define WIDTH 480
#define HEIGHT 240
#define DURATION 10.0

enum
{
  NET_C,
  NET_S,
  N_NETS
};

/* A circle of radius 0.5, made by hand so that each test can put into it what it likes. Volts are values. */
static GainTrace *
circle_new (guint n_times)
{
  g_autoptr (GainNetlist) netlist = gain_test_netlist (
      "<run duration='10' horizon='5'/>"
      "<integrate id='c' initial='0.5'><term from='s' weight='-1'/></integrate>"
      "<integrate id='s'><term from='c' weight='1'/></integrate><output id='y' from='c' tolerance='0.1'/>");
  g_autoptr (GainTarget) target = gain_test_target ("board12", NULL);
  GainTrace *trace = g_new (GainTrace, 1);

  *trace = (GainTrace){
    .schedule = gain_schedule_new (netlist, gain_program_new (netlist, target), GAIN_MODE_PER_NET),
    .n_times = n_times,
    .times = g_new (double, n_times),
    .values = g_new (double, (gsize) N_NETS *n_times),
    .volts = g_new (double, (gsize) N_NETS *n_times),
    .exact = g_new (double, n_times),
    .overload_net = GAIN_NO_NET,
  };
  for (gsize step = 0; step < n_times; step++)
    {
      double time = DURATION * (double) step / (n_times - 1);

      trace->times[step] = time;
      trace->exact[step] = 0.5 * cos (time);
      trace->values[N_NETS * step + NET_C] = trace->volts[N_NETS * step + NET_C] = 0.5 * cos (time);
      trace->values[N_NETS * step + NET_S] = trace->volts[N_NETS * step + NET_S] = 0.5 * sin (time);
    }
  return trace;
}

static void
circle_free (GainTrace *trace)
{
  gain_schedule_unref (trace->schedule);
  g_free (trace->times);
  g_free (trace->values);
  g_free (trace->volts);
  g_free (trace->exact);
  g_free (trace);
}

static GainTracePlot
plot_of (const GainTrace *trace, GainTraceView view)
{
  GainTracePlot plot = { trace,
                         view,
                         view == GAIN_TRACE_PHASE ? 2 : 1,
                         { { NET_C, 0 }, { NET_S, GAIN_NO_OUTPUT } },
                         { 0, DURATION } };

  gain_trace_plot_lay_out (&plot, WIDTH, HEIGHT);
  return plot;
}

static double
y_of (const GainTracePlot *plot, guint axis, double value)
{
  return plot->area.bottom - gain_axis_place (plot->axes[axis], value) * (plot->area.bottom - plot->area.top);
}

/* Paints it in black but for @color, and says whether any of that falls within two pixels of a point. */
static bool
paints_near (const GainTracePlot *plot, gsize color_offset, double x, double y)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, 4, 4);
  cairo_t *cr = cairo_create (surface);
  g_autoptr (GainPen) pen = gain_pen_new (NULL);
  GainPalette palette = { 0 };
  bool found = false;

  G_STRUCT_MEMBER (GainColor, &palette, color_offset).red = 1;
  cairo_translate (cr, 2 - x, 2 - y);
  gain_trace_plot_paint (plot, cr, pen, &palette);
  gain_trace_plot_paint_cursor (plot, cr, pen, &palette, DURATION);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_surface_flush (surface);
  for (guint i = 0; i < 4 * 4; i++)
    found |= (((const guint32 *) (gconstpointer) cairo_image_surface_get_data (surface))[i] & 0xffffff) != 0;
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return found;
}

#define shows(plot, color, time, value)                                                                      \
  paints_near (plot, offsetof (GainPalette, color), gain_trace_plot_x (plot, time), y_of (plot, 0, value))

static void
test_spike_survives_decimation (void)
{
  GainTrace *trace = circle_new (200001);
  GainTracePlot plot;

  trace->volts[N_NETS * 60007 + NET_C] = 0.45;
  trace->volts[N_NETS * 120011 + NET_C] = -0.45;
  plot = plot_of (trace, GAIN_TRACE_SIGNALS);
  g_assert_true (shows (&plot, accent, 3, 0.45));
  g_assert_true (shows (&plot, accent, 6, -0.45));
  g_assert_false (shows (&plot, accent, 3.2, 0.45));
  g_assert_true (shows (&plot, accent, 4, 0.5 * cos (4)));
  circle_free (trace);
}

static void
test_marks_rail_and_overload (void)
{
  GainTrace *trace = circle_new (101);
  double rail = trace->schedule->program->target->half_span_volts;
  GainTracePlot plot;

  trace->volts[N_NETS * 20 + NET_C] = rail;
  trace->volts[N_NETS * 21 + NET_C] = 1e6 * rail;
  plot = plot_of (trace, GAIN_TRACE_SIGNALS);
  g_assert_true (shows (&plot, caution, 4, rail));
  g_assert_cmpfloat (plot.axes[0].range.high, <, 3 * rail);
  g_assert_false (shows (&plot, danger, 2, rail));

  trace->overload_net = NET_C;
  trace->overload_time = 2;
  g_assert_true (shows (&plot, danger, 2, rail));
  circle_free (trace);
}

static void
test_error_lies_between_tolerances (void)
{
  GainTrace *trace = circle_new (101);
  GainTracePlot plot;

  for (guint step = 0; step < trace->n_times; step++)
    trace->volts[N_NETS * step + NET_C] += 0.05;
  plot = plot_of (trace, GAIN_TRACE_ERRORS);
  g_assert_true (shows (&plot, caution, 4, 0.1));
  g_assert_true (shows (&plot, caution, 4, -0.1));
  g_assert_true (shows (&plot, accent, 4, 0.05));
  g_assert_false (shows (&plot, accent, 4, -0.05));
  circle_free (trace);
}

static void
test_picks_the_time_under_the_pointer (void)
{
  GainTrace *trace = circle_new (1001);
  GainTracePlot lanes = plot_of (trace, GAIN_TRACE_SIGNALS);
  GainTracePlot phase = plot_of (trace, GAIN_TRACE_PHASE);

  lanes.window = (GainInterval){ 2, 4 };
  g_assert_cmpfloat_with_epsilon (gain_trace_plot_pick (&lanes, gain_box_middle_x (lanes.area), 0), 3, 1e-9);
  g_assert_cmpfloat (gain_trace_plot_pick (&lanes, -50, 0), ==, 2);
  /* The circle passes its lowest point once. */
  g_assert_cmpfloat_with_epsilon (
      gain_trace_plot_pick (&phase, gain_box_middle_x (phase.area), y_of (&phase, 1, -0.5)), 1.5 * G_PI,
      0.01);
  circle_free (trace);
}

static void
test_leaves_a_gap_where_there_is_no_value (void)
{
  GainTrace *trace = circle_new (101);
  GainTracePlot plot;

  for (guint step = 20; step < 40; step++)
    trace->volts[N_NETS * step + NET_C] = NAN;
  trace->volts[N_NETS * 100 + NET_C] = INFINITY;
  plot = plot_of (trace, GAIN_TRACE_SIGNALS);
  g_assert_false (shows (&plot, accent, 3, 0.25 * (cos (1.9) + cos (4))));
  g_assert_true (shows (&plot, accent, 4.5, 0.5 * cos (4.5)));

  for (GainTraceView view = GAIN_TRACE_SIGNALS; view <= GAIN_TRACE_PHASE; view++)
    {
      plot = plot_of (trace, view);
      gain_trace_plot_lay_out (&plot, 0, 0);
      g_assert_false (paints_near (&plot, offsetof (GainPalette, accent), WIDTH, HEIGHT));
    }
  circle_free (trace);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/plot/trace/spike-survives-decimation", test_spike_survives_decimation);
  g_test_add_func ("/plot/trace/marks-the-rail-and-the-overload", test_marks_rail_and_overload);
  g_test_add_func ("/plot/trace/error-lies-between-the-tolerances", test_error_lies_between_tolerances);
  g_test_add_func ("/plot/trace/picks-the-time-under-the-pointer", test_picks_the_time_under_the_pointer);
  g_test_add_func ("/plot/trace/leaves-a-gap-where-there-is-no-value",
                   test_leaves_a_gap_where_there_is_no_value);
  return g_test_run ();
}
