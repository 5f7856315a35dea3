<?xml version="1.0" encoding="UTF-8"?>
<schedule version="1" mode="per-net" legal="false" scale-log2="0" out-descale-log2="0" mul-vref="1">
  <netlist version="1" name="pinned">
    <input id="a" min="-1" max="1" pin-log2="0"/>
    <output id="y" from="a"/>
  </netlist>
  <target version="1" name="sky130-fpaa" mode="per-net">
    <description>A small field-programmable analog array for the SKY130 process. The 1.8 V rail is the process's; the rest is a design assumption, not a measurement.</description>
    <rails low="0" high="1.8" headroom="0.8"/>
    <scale min-log2="-8" max-log2="0"/>
    <weights bits="8" max="1.984375"/>
    <reference volts="0.5 0.25 0.125" shared="true"/>
    <dac bits="8" channels="8"/>
    <adc bits="8" channels="2"/>
    <fabric cells="256" multipliers="36" fan-in="8"/>
    <integrator rates="1000 10000 100000 1000000 10000000"/>
    <errors gain="0" offset="0" noise="0" sigmas="6"/>
  </target>
  <quantized>
    <input id="a" scale-log2="0" volt-min="-0.7200000000000001" volt-max="0.71437502" held-by="pin"/>
    <output id="y" from="a"/>
  </quantized>
  <budget output="y" total="0.28562501" width="2" found="0.2856249999999999" found-at="1">
    <term source="dac-quant" net="a" error="0.285625009992688"/>
    <term source="eval-rounding" error="7.312000255812813e-12"/>
  </budget>
  <violation kind="range" net="a" excess-db="2.853350071374629" proven="true" cause="clips" amount="1" limit="0.7200000000000001" message="“a” clips: it can swing to 1 V, which is 2.85 dB past the limit of ±0.72 V.">
    <witness input="a" value="1"/>
  </violation>
  <remedy kind="drop-pin" mode="per-net" net="a" message="There is a legal schedule without the pin on “a”."/>
  <proof method="affine" splits="."/>
</schedule>
