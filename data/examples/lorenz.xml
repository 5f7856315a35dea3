<?xml version="1.0" encoding="UTF-8"?>
<netlist version="1" name="lorenz">
  <description>The Lorenz system: x' = 10(y − x), y' = x(28 − z) − y, z' = xy − 8z/3. It is chaotic, so errors count only up to time 2, while nothing may clip up to time 40.</description>
  <run duration="40" horizon="2"/>
  <integrate id="x" initial="-8">
    <term from="y" weight="10"/>
    <term from="x" weight="-10"/>
  </integrate>
  <integrate id="y" initial="-8">
    <term from="x" weight="28"/>
    <term from="xz" weight="-1"/>
    <term from="y" weight="-1"/>
  </integrate>
  <integrate id="z" initial="20">
    <term from="xy" weight="1"/>
    <term from="z" weight="-2.666666666666667"/>
  </integrate>
  <mul id="xz" a="x" b="z"/>
  <mul id="xy" a="x" b="y"/>
  <output id="x" from="x"/>
  <output id="z" from="z"/>
</netlist>
