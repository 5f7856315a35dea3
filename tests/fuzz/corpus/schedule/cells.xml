<?xml version="1.0" encoding="UTF-8"?>
<schedule version="1" mode="per-channel" legal="true">
  <netlist version="1" name="cells">
    <input id="a" min="0.5" max="1" pin-log2="0"/>
    <const id="c" value="2"/>
    <div id="d" a="a" b="c"/>
    <sqrt id="r" from="d"/>
    <sum id="s">
      <term from="r" weight="1.9"/>
      <term from="c" weight="-0.6"/>
    </sum>
    <select id="p" test="s" negative="a" otherwise="r"/>
    <output id="y" from="p" tolerance="0.01"/>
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
    <input id="a" scale-log2="0" volt-min="0.49921874" volt-max="1.0007813" held-by="pin"/>
    <const id="c" code="427" scale-log2="-1" volt-min="1.0007812" volt-max="1.0007813" held-by="rails"/>
    <div id="d" a="a" b="c" vref="1" scale-log2="1" volt-min="0.4981702" volt-max="1.0011601" held-by="rails"/>
    <sqrt id="r" from="d" vref="0.5" scale-log2="0" volt-min="0.49842517" volt-max="0.70838432" held-by="rails"/>
    <sum id="s" scale-log2="-4" volt-min="-0.016324015" volt-max="0.010771641" held-by="error">
      <term from="r" code="8" weight="0.12598425196850394"/>
      <term from="c" code="-5" weight="-0.07874015748031496"/>
    </sum>
    <select id="p" test="s" negative="a" otherwise="r" scale-log2="0" volt-min="0.49921874" volt-max="0.80722694" held-by="rails"/>
    <output id="y" from="p"/>
  </quantized>
  <budget output="y" total="0.17024241" steady="0.0032138178" width="0.29761904761904767" found="0.16757812265625005" found-at="0.7957031226562501">
    <term source="select-flip" net="p" error="0.16702859220000002" band="0.023593949"/>
    <term source="dac-quant" net="a" error="0.0009594499438879481"/>
    <term source="adc-quant" net="p" error="0.0009556164272654182"/>
    <term source="gain-error" net="r" error="0.0005812442371375255"/>
    <term source="gain-error" net="d" error="0.0002905866508945014"/>
    <term source="const-quant" net="c" error="0.00016936218353824588"/>
    <term source="offset" net="r" error="0.00008220034832110919"/>
    <term source="weight-quant" net="s" error="0.00005574568380661985"/>
    <term source="noise" net="r" error="0.000049320208992665515"/>
    <term source="offset" net="d" error="0.00003219097697483013"/>
    <term source="noise" net="d" error="0.000019314586184898075"/>
    <term source="gain-error" net="s" error="9.248551721252438e-6"/>
    <term source="offset" net="s" error="5.5108479533489365e-6"/>
    <term source="noise" net="s" error="3.3065087720093628e-6"/>
    <term source="mul-interaction" net="r" error="7.206444517726716e-7"/>
    <term source="eval-rounding" error="9.78551221519788e-14"/>
  </budget>
  <proof method="affine" splits="0 . 0 0 . . ."/>
</schedule>
