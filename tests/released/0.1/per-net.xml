<?xml version="1.0" encoding="UTF-8"?>
<schedule version="1" mode="per-net" legal="true" scale-log2="-3" out-descale-log2="3" mul-vref="0.125">
  <netlist version="1" name="offset">
    <input id="a" min="4" max="5"/>
    <input id="b" min="4" max="5"/>
    <input id="c" min="4" max="5"/>
    <sum id="y">
      <term from="a" weight="1"/>
      <term from="b" weight="1"/>
      <term from="c" weight="-0.5"/>
    </sum>
    <output id="y" from="y" tolerance="0.05"/>
  </netlist>
  <target version="1" name="board12" mode="per-channel">
    <description>An illustrative 3.3 V board with 12-bit weights, 12-bit converters and a reference for each cell. Not a real part.</description>
    <rails low="0" high="3.3" headroom="0.8"/>
    <scale min-log2="-60" max-log2="60"/>
    <weights bits="12" max="3.998046875"/>
    <reference volts="2 1 0.5 0.25 0.125 0.0625 0.03125 0.015625 0.0078125 0.00390625" shared="false"/>
    <dac bits="12" channels="1024"/>
    <adc bits="12" channels="1024"/>
    <fabric cells="200000" multipliers="50000" fan-in="64"/>
    <integrator rates="100 1000 10000 100000"/>
    <errors gain="0" offset="0.00005" noise="0" sigmas="6"/>
  </target>
  <quantized>
    <input id="a" scale-log2="-3" volt-min="0.50015623" volt-max="0.62519533" held-by="block-scale"/>
    <input id="b" scale-log2="-3" volt-min="0.50015623" volt-max="0.62519533" held-by="block-scale"/>
    <input id="c" scale-log2="-3" volt-min="0.50015623" volt-max="0.62519533" held-by="block-scale"/>
    <sum id="y" scale-log2="-3" volt-min="0.68766482" volt-max="1.0003626" held-by="rails">
      <term from="a" code="512" weight="1"/>
      <term from="b" code="512" weight="1"/>
      <term from="c" code="-256" weight="-0.5"/>
    </sum>
    <output id="y" from="y"/>
  </quantized>
  <budget output="y" total="0.0094234377" width="2.5" found="0.009023424609377884" found-at="4.003828130156249 4.00382813015625 4.99898436984375">
    <term source="dac-quant" net="a" error="0.0025781250544283864"/>
    <term source="dac-quant" net="b" error="0.0025781250544283864"/>
    <term source="adc-quant" net="y" error="0.0025781250544283864"/>
    <term source="dac-quant" net="c" error="0.0012890625272141932"/>
    <term source="offset" net="y" error="0.0004000000084446466"/>
    <term source="eval-rounding" error="1.056000022293867e-12"/>
  </budget>
  <proof method="affine" splits="."/>
</schedule>
