/* A circuit that was rewritten by hand is confirmed, and no longer once anything in it is changed. */
#include "drafts.h"

#define N_LINKS 100000

#define INPUTS "<input id='a' min='2' max='2.5'/> <input id='b' min='-0.5' max='0.5'/>"

static const char source_cells[] = INPUTS
    "<const id='two' value='2'/> <const id='low' value='-0.25'/>"
    "<sum id='d'> <term from='a'/> <term from='two' weight='-0.875'/> </sum>"
    "<gain id='g' from='b' weight='0.5' pin-log2='0'/>"
    "<gain id='h' from='g' weight='3'/>"
    "<mul id='p' a='d' b='h'/> <sqrt id='r' from='d'/> <div id='q' a='p' b='r'/>"
    "<select id='s' test='h' negative='low' otherwise='q'/> <tanh id='t' from='g'/>"
    "<sum id='w'> <term from='s'/> <term from='t' weight='0.25'/> <term from='h' weight='-0.1'/> </sum>"
    "<output id='y' from='w'/> <output id='z' from='a'/>";

/* The DAC takes 2 off a. A partial sum is split off, h is merged away, and factors are moved. */
static const char circuit_cells[] =
    INPUTS "<const id='one' value='0.25'/> <const id='low' value='-0.125'/>"
           "<sum id='d'> <term from='a'/> <term from='one'/> </sum>"
           "<gain id='g' from='b' weight='0.5'/>"
           "<gain id='quarter' from='d' weight='0.25'/> <sqrt id='r' from='quarter'/>"
           "<gain id='small' from='b' weight='0.375'/>"
           "<mul id='p' a='small' b='d'/> <div id='q' a='p' b='r'/>"
           "<select id='s' test='b' negative='low' otherwise='q'/> <tanh id='t' from='g'/>"
           "<sum id='part'> <term from='t' weight='0.25'/> <term from='b' weight='-0.15'/> </sum>"
           "<gain id='most' from='s' weight='0.75'/>"
           "<sum id='w'> <term from='s' weight='1.25'/> <term from='most'/> <term from='part'/> </sum>"
           "<output id='y' from='w'/> <output id='z' from='a'/>";

static const struct
{
  const char *built;
  const char *drawn;
  double factor;
  double shift;
} origins[] = {
  { "a", "a", 1, -2 },      { "b", "b", 1 },   { "low", "low", 0.5 },   { "d", "d", 1 },    { "g", "g", 1 },
  { "quarter", "d", 0.25 }, { "r", "r", 0.5 }, { "small", "b", 0.375 }, { "p", "p", 0.25 }, { "q", "q", 0.5 },
  { "s", "s", 0.5 },        { "t", "t", 1 },   { "w", "w", 1 },
};

/* Each origin starts with no factor. */
static GainSchedule *
draft_rewritten (const char *source_xml, const char *circuit_xml)
{
  GainSchedule *schedule = draft (circuit_xml, "");

  gain_netlist_unref (schedule->source);
  schedule->source = gain_test_netlist (source_xml);
  schedule->origins = g_new0 (GainOrigin, schedule->program->circuit->n_nets);
  return schedule;
}

static void
set_origin (GainSchedule *schedule, const char *built, const char *drawn, double factor, double shift)
{
  schedule->origins[net_named (schedule, built)] =
      (GainOrigin){ gain_test_net (schedule->source, drawn), factor, shift };
}

/* With @from replaced by @to in the circuit, or else in the source. */
static GainSchedule *
worked (const char *from, const char *to)
{
  g_autoptr (GString) source = g_string_new (source_cells);
  g_autoptr (GString) circuit = g_string_new (circuit_cells);
  GainSchedule *schedule;

  if (from != NULL && g_string_replace (circuit, from, to, 1) == 0)
    g_assert_cmpuint (g_string_replace (source, from, to, 1), ==, 1);

  schedule = draft_rewritten (source->str, circuit->str);
  for (gsize i = 0; i < G_N_ELEMENTS (origins); i++)
    set_origin (schedule, origins[i].built, origins[i].drawn, origins[i].factor, origins[i].shift);
  schedule->program->level_codes[net_named (schedule, "a")] = (int) (-2 / STEP);
  schedule->program->output_zero_points[1] = (int) (-2 / STEP);
  return schedule;
}

typedef struct
{
  const char *name;
  const char *from;
  const char *to;
  const char *fault;
} Edit;

static const Edit edits[] = {
  { "weight", "-0.15", "-0.1500000001", "“w” is said to carry 1 times the source’s “w”" },
  { "helper-constant", "value='0.25'", "value='0.2500000001'", "“d” is said to carry" },
  { "branch-constant", "-0.125", "-0.25", "“low” is said to carry 0.5 times" },
  { "dropped-term", "<term from='part'/>", "", "“w” is said to carry" },
  { "swapped-branches", "negative='low' otherwise='q'", "negative='q' otherwise='low'", "“s” is said" },
  { "swapped-quotient", "a='p' b='r'", "a='r' b='p'", "“q” is said" },
  { "other-operand", "a='small' b='d'", "a='small' b='a'", "“p” is said" },
  { "other-test", "test='b'", "test='d'", "“s” is said" },
  { "negated-test", "test='h' negative='low' otherwise='q'/>",
    "test='n' negative='low' otherwise='q'/> <gain id='n' from='h' weight='-1'/>", "“s” is said" },
  { "other-function", "<tanh id='t'", "<exp id='t'", "“t” is said" },
  { "scaled-argument", "id='t' from='g'", "id='t' from='b'", "“t” is said" },
  { "swapped-outputs", "id='y' from='w'/> <output id='z'", "id='z' from='w'/> <output id='y'",
    "Output “z” does not decode to the source’s “a”" },
  { "renamed-output", "id='y'", "id='x'", "Output “y” is not in both" },
  { "narrowed-input", "max='2.5'", "max='2.25'", "“a” is not the same input" },
  { "extra-input", "<const id='one' value='0.25'/>", "<input id='one' min='0' max='1'/>",
    "“one” is not the same input" },
  { "dropped-domain", "<const id='two'", "<log id='l' from='b'/> <const id='two'",
    "the source’s “l”, so its domain" },
  { "merged-pin", "weight='3'", "weight='3' pin-log2='0'", "“h” is pinned, and the rewritten circuit" },
  { "scaled-pin", "<mul id='p' a='d'", "<mul id='p' pin-log2='0' a='d'", "“p” is pinned, and the rewritten" },
  { "moved-pin", "pin-log2='0'", "pin-log2='1'", "“g” is pinned at exponent 1" },
};

static void
test_edit (gconstpointer data)
{
  const Edit *edit = data;
  g_autoptr (GainSchedule) schedule = worked (edit->from, edit->to);

  assert_fault (schedule, edit->fault);
}

static void
test_each_origin_is_verified (void)
{
  g_autoptr (GainSchedule) schedule = worked (NULL, NULL);

  assert_confirmed (schedule);
  for (gsize i = 0; i < G_N_ELEMENTS (origins); i++)
    {
      GainOrigin *origin = &schedule->origins[net_named (schedule, origins[i].built)];
      GainOrigin right = *origin;
      GainOrigin wrong[] = {
        { right.net, right.factor * (1 + 1e-12), right.shift },
        { right.net, -right.factor, right.shift },
        { right.net, NAN, right.shift },
        { right.net, INFINITY, right.shift },
        { right.net, right.factor, right.shift + 1e-12 },
        { right.net, right.factor, NAN },
        { (right.net + 1) % schedule->source->n_nets, right.factor, right.shift },
        { GAIN_NO_NET, right.factor, right.shift },
      };
      g_autofree char *fault = g_strdup_printf ("“%s” *carr", origins[i].built);

      for (gsize k = 0; k < G_N_ELEMENTS (wrong); k++)
        {
          *origin = wrong[k];
          assert_fault (schedule, fault);
        }
      *origin = right;
    }
}

static void
test_origins_are_needed (void)
{
  g_autoptr (GainSchedule) schedule = worked (NULL, NULL);

  set_origin (schedule, "d", "d", 0, 0);
  assert_confirmed (schedule);
  set_origin (schedule, "p", "p", 0, 0);
  assert_fault (schedule, "“p” does not say which net");
  g_clear_pointer (&schedule->origins, g_free);
  assert_fault (schedule, "only if its nets say where in the source they came from");
}

static void
test_zero_points (void)
{
  g_autoptr (GainSchedule) schedule = worked (NULL, NULL);
  guint a = net_named (schedule, "a");
  GainBudget *budget = &schedule->budgets[1];

  schedule->swings[a] = (GainInterval){ 0, 0.5 };
  budget->total = budget->terms[0].error = STEP / 2;
  assert_confirmed (schedule);

  budget->total = budget->terms[0].error = 0.49 * STEP;
  assert_fault (schedule, "Output “z” errs by 0.003*It happens at a = 2");
  schedule->swings[a].high = 0.49;
  assert_fault (schedule, "“a” reaches 0.* V*It happens at a = 2");

  schedule->mode = GAIN_MODE_PER_NET;
  assert_fault (schedule, "“a” has a zero point*Output “z” has a zero point");
  schedule->mode = GAIN_MODE_PER_CHANNEL;

  schedule->program->output_zero_points[1]++;
  assert_fault (schedule, "Output “z” does not decode");
  schedule->program->level_codes[a]++;
  assert_fault (schedule, "“a” is said to carry");
}

/* The ideal weights say what is meant, and the budget answers for the codes. */
static void
test_codes_are_free (void)
{
  g_autoptr (GainSchedule) schedule = worked (NULL, NULL);

  claim_total (schedule, 0.3);
  assert_confirmed (schedule);
  schedule->program->codes[schedule->program->circuit->nets[net_named (schedule, "w")].first] = 0;
  assert_fault (schedule, "Output “y” errs by");
  claim_total (schedule, 1);
  assert_confirmed (schedule);
}

static void
test_long_chain (void)
{
  g_autoptr (GString) source = g_string_new ("<input id='n0' min='-0.5' max='0.5'/>");
  g_autoptr (GainSchedule) schedule = NULL;

  for (guint i = 1; i <= N_LINKS; i++)
    g_string_append_printf (source, "<gain id='n%u' from='n%u' weight='%s'/>", i, i - 1,
                            i % 2 ? "10" : "0.1");
  g_string_append_printf (source, "<output id='y' from='n%u'/>", N_LINKS);

  schedule =
      draft_rewritten (source->str, "<input id='n0' min='-0.5' max='0.5'/> <output id='y' from='n0'/>");
  set_origin (schedule, "n0", "n0", 1, 0);
  assert_confirmed (schedule);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (edits); i++)
    {
      g_autofree char *path = g_strconcat ("/check/origins/notices/", edits[i].name, NULL);

      g_test_add_data_func (path, &edits[i], test_edit);
    }
  g_test_add_func ("/check/origins/each-is-verified", test_each_origin_is_verified);
  g_test_add_func ("/check/origins/are-needed", test_origins_are_needed);
  g_test_add_func ("/check/origins/zero-points-shift-the-proof", test_zero_points);
  g_test_add_func ("/check/origins/codes-have-no-fidelity-rule", test_codes_are_free);
  g_test_add_func ("/check/origins/a-long-chain-may-be-merged", test_long_chain);
  return g_test_run ();
}
