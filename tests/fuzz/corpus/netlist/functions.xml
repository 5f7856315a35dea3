<?xml version="1.0" encoding="UTF-8"?>
<netlist version="1"><description>A &amp; <![CDATA[B]]></description><!-- Kept -->
  <input id="a" min="1" max="2"/><log id="l" from="a"/><tanh id="t" from="l"/><exp id="e" from="t"/>
  <mul id="m" a="e" b="a"/><gain id="g" from="m" weight="0.05"/><output id="y" from="g"/><note/>
</netlist>
