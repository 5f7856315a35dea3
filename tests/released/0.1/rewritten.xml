<?xml version="1.0" encoding="UTF-8"?>
<schedule version="1" mode="per-channel" legal="true" rewrite="true">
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
    <fabric cells="200000" multipliers="50000" fan-in="2"/>
    <integrator rates="100 1000 10000 100000"/>
    <errors gain="0" offset="0.00005" noise="0" sigmas="6"/>
  </target>
  <quantized>
    <input id="a" origin="a" factor="1" shift="-4.455" zero-point="-13824" min="4" max="5" scale-log2="1" volt-min="-0.91007815" volt-max="1.0899024" held-by="rails"/>
    <input id="b" origin="b" factor="1" shift="-4.455" zero-point="-13824" min="4" max="5" scale-log2="1" volt-min="-0.91007815" volt-max="1.0899024" held-by="rails"/>
    <input id="c" origin="c" factor="1" shift="-4.455" zero-point="-13824" min="4" max="5" scale-log2="1" volt-min="-0.91007815" volt-max="1.0899024" held-by="rails"/>
    <const id="y_zero" origin="y" code="1558" value="8.91" scale-log2="-3" volt-min="1.0041796" volt-max="1.0041798" held-by="rails"/>
    <sum id="y_part3" origin="y" scale-log2="0" volt-min="-0.82125333" volt-max="0.98351659" held-by="rails">
      <term from="a" code="231" weight="0.451171875" ideal="1"/>
      <term from="b" code="231" weight="0.451171875" ideal="1"/>
    </sum>
    <sum id="y_part" origin="y" scale-log2="-3" volt-min="0.85083678" volt-max="1.080058" held-by="rails">
      <term from="y_zero" code="487" weight="0.951171875" ideal="1"/>
      <term from="y_part3" code="65" weight="0.126953125" ideal="1"/>
    </sum>
    <sum id="y_part4" origin="y" scale-log2="-3" volt-min="0.89483149" volt-max="1.2076939" held-by="rails">
      <term from="c" code="-16" weight="-0.03125" ideal="-0.5"/>
      <term from="y_part" code="559" weight="1.091796875" ideal="1"/>
    </sum>
    <const id="y_zero3" origin="y" code="-1748" value="-8.8275" scale-log2="-3" volt-min="-1.1266407" volt-max="-1.1266406" held-by="rails"/>
    <sum id="y" origin="y" factor="1" shift="-6.6000000000000005" scale-log2="-1" volt-min="-0.55055334" volt-max="0.70038504" held-by="rails">
      <term from="y_part4" code="2047" weight="3.998046875" ideal="1"/>
      <term from="y_zero3" code="1876" weight="3.6640625" ideal="1"/>
    </sum>
    <output id="y" from="y" zero-point="-5120"/>
  </quantized>
  <budget output="y" total="0.002344420135811138" width="2.5" found="0.002336424975586393" found-at="4.000122069990234 4.0027001949902346 4.004956055009766">
    <term source="adc-quant" net="y" error="0.0006562073390742288"/>
    <term source="offset" net="y_part" error="0.00040724625164364255"/>
    <term source="offset" net="y_part4" error="0.00040724625164364255"/>
    <term source="dac-quant" net="a" error="0.0001640518347685572"/>
    <term source="dac-quant" net="b" error="0.0001640518347685572"/>
    <term source="offset" net="y" error="0.00010181156291091064"/>
    <term source="weight-quant" net="y_part4" error="0.00008717701793780067"/>
    <term source="const-quant" net="y_zero" error="0.00008324477797975509"/>
    <term source="dac-quant" net="c" error="0.0000820259173842786"/>
    <term source="weight-quant" net="y" error="0.00007004777725499272"/>
    <term source="offset" net="y_part3" error="0.00005090578145545532"/>
    <term source="weight-quant" net="y_part" error="0.000042666658374962276"/>
    <term source="const-quant" net="y_zero3" error="0.000017628305925124593"/>
    <term source="weight-quant" net="y_part3" error="0.000010108824420447246"/>
    <term source="eval-rounding" error="2.6878252608480414e-13"/>
  </budget>
  <proof method="affine" splits="."/>
</schedule>
