<?xml version="1.0" encoding="UTF-8"?>
<schedule version="1" mode="per-net" legal="false" scale-log2="-1" out-descale-log2="1" mul-vref="0.5">
  <netlist version="1">
    <description>A &amp; B</description>
    <input id="a" min="1" max="2"/>
    <log id="l" from="a"/>
    <tanh id="t" from="l"/>
    <exp id="e" from="t"/>
    <mul id="m" a="e" b="a"/>
    <gain id="g" from="m" weight="0.05"/>
    <output id="y" from="g"/>
  </netlist>
  <target version="1" name="own" mode="per-channel">
    <rails low="0" high="3" headroom="0.8"/>
    <scale min-log2="-20" max-log2="20"/>
    <weights bits="8" max="2"/>
    <reference volts="1 0.5" shared="false"/>
    <dac bits="10" channels="4"/>
    <adc bits="10" channels="4"/>
    <fabric cells="32" multipliers="4" fan-in="3"/>
    <integrator rates="1000 10000"/>
    <errors gain="0.001" offset="0.0001" noise="0.00001" sigmas="6"/>
  </target>
  <quantized>
    <input id="a" scale-log2="-1" volt-min="0.49921874" volt-max="1.0007813" held-by="rails"/>
    <log id="l" from="a" vref="0.5" scale-log2="-1" volt-min="-0.00094264287" volt-max="0.34747104" held-by="block-scale"/>
    <tanh id="t" from="l" vref="0.5" scale-log2="-1" volt-min="-0.0011035844" volt-max="0.30103433" held-by="block-scale"/>
    <exp id="e" from="t" vref="0.5" scale-log2="-1" volt-min="0.49823872" volt-max="0.91401896" held-by="rails"/>
    <mul id="m" a="e" b="a" vref="0.5" scale-log2="-1" volt-min="0.49680276" volt-max="1.8314556" held-by="rails"/>
    <gain id="g" from="m" code="3" weight="0.047244094488188976" scale-log2="-1" volt-min="0.023224471" volt-max="0.086771985" held-by="block-scale"/>
    <output id="y" from="g"/>
  </quantized>
  <budget output="y" total="0.014212013" width="0.13221188003905088" found="0.01334515377094836" found-at="1.9992187453125003">
    <term source="weight-quant" net="g" error="0.01024715181092601"/>
    <term source="adc-quant" net="g" error="0.0023913516667419215"/>
    <term source="dac-quant" net="a" error="0.00035730080008588194"/>
    <term source="offset" net="g" error="0.00020406200889531062"/>
    <term source="gain-error" net="e" error="0.00018591261142680038"/>
    <term source="gain-error" net="m" error="0.00018591261142680038"/>
    <term source="gain-error" net="g" error="0.00017566545961587434"/>
    <term source="noise" net="g" error="0.00012243720533718636"/>
    <term source="gain-error" net="t" error="0.0001115475668560802"/>
    <term source="gain-error" net="l" error="0.00008247347356225494"/>
    <term source="offset" net="t" error="0.00003718252228536007"/>
    <term source="offset" net="l" error="0.00002379681426263045"/>
    <term source="noise" net="t" error="0.000022309513371216048"/>
    <term source="offset" net="e" error="0.00002040620088953106"/>
    <term source="noise" net="l" error="0.000014278088557578269"/>
    <term source="noise" net="e" error="0.000012243720533718639"/>
    <term source="offset" net="m" error="0.00001020310044476553"/>
    <term source="noise" net="m" error="6.1218602668593194e-6"/>
    <term source="mul-interaction" net="m" error="7.612323870882078e-7"/>
    <term source="mul-interaction" net="e" error="4.996442688117672e-7"/>
    <term source="mul-interaction" net="t" error="2.840341304681038e-7"/>
    <term source="mul-interaction" net="l" error="1.1105348297563106e-7"/>
    <term source="eval-rounding" error="2.4487441067437277e-13"/>
  </budget>
  <violation kind="range" net="m" excess-db="3.6723025077909965" proven="true" cause="clips" amount="1.8314555026499462" limit="1.2000000000000002" message="“m” clips: it can swing to 1.831 V, which is 3.67 dB past the limit of ±1.2 V.">
    <witness input="a" value="2"/>
  </violation>
  <remedy kind="mode" mode="per-channel" message="There is a legal schedule in per-channel mode."/>
  <proof method="affine" splits="."/>
</schedule>
