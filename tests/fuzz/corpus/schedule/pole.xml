<?xml version="1.0" encoding="UTF-8"?>
<schedule version="1" mode="per-channel" legal="false">
  <netlist version="1" name="fz-pole">
    <input id="b" min="-1" max="2"/>
    <const id="const1" value="1"/>
    <div id="y" a="const1" b="b"/>
    <output id="y" from="y"/>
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
    <input id="b" scale-log2="-1" volt-min="-0.49921876" volt-max="1.0007813" held-by="rails"/>
    <const id="const1" code="0" scale-log2="-20" volt-min="0" volt-max="0" held-by="reference" held-by-net="y"/>
    <div id="y" a="const1" b="b" vref="0.5" scale-log2="-20" volt-min="-INF" volt-max="INF" held-by="rails"/>
    <output id="y" from="y"/>
  </quantized>
  <budget output="y" total="INF" width="9.00719925474112e15" found="319.9999999999972" found-at="0.003125000000000027">
    <term source="mul-interaction" error="INF"/>
  </budget>
  <violation kind="domain" net="y" proven="true" cause="zero-divisor" other="b" message="“y” divides by “b”, which reaches zero.">
    <witness input="b" value="1.8189894035458565e-12"/>
  </violation>
  <proof method="affine" splits="."/>
</schedule>
