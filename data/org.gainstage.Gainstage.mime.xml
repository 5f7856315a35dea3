<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gainstage-netlist+xml">
    <comment>Gainstage netlist</comment>
    <sub-class-of type="application/xml"/>
    <generic-icon name="text-x-generic"/>
    <!-- Below the weight of plain XML, so that the content decides. A schedule holds a netlist too, but indented. -->
    <glob pattern="*.xml" weight="40"/>
    <root-XML namespaceURI="" localName="netlist"/>
    <magic priority="60">
      <match type="string" offset="0" value="&lt;netlist version="/>
      <match type="string" offset="0:256" value="\n&lt;netlist version="/>
    </magic>
  </mime-type>
</mime-info>
