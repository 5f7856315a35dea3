/* A <netlist> within another document, and the parts of it that a schedule's <quantized> shares. */
#pragma once

#include "formats/gain-netlist-xml.h"
#include "formats/gain-xml-reader-private.h"
#include "formats/gain-xml-writer-private.h"
#include "model/gain-netlist-builder-private.h"

/* Call it when a <netlist> starts. *@result is replaced when that ends; the caller frees it, fault or not. */
void gain_netlist_xml_read (GainXmlReader *reader, GainNetlist **result);
void gain_netlist_xml_write (GainXmlWriter *writer, const GainNetlist *netlist);

/* Of the <run> that has just started. It refuses one that makes no sense. */
GainRun gain_netlist_xml_read_run (GainXmlReader *reader);
void gain_netlist_xml_write_run (GainXmlWriter *writer, const GainRun *run);
/* Of the output @id, whose element has just started; 0 if it has none. */
double gain_netlist_xml_read_tolerance (GainXmlReader *reader, const char *id);
/* Gives the builder's last net the operands that its element names in attributes, each with @weight. */
void gain_netlist_xml_read_operands (GainXmlReader *reader,
                                     GainNetlistBuilder *builder,
                                     GainCellKind kind,
                                     double weight);
/* Opens a net's element, with its id and the operands that go in attributes. Terms are the caller's. */
void gain_netlist_xml_open_net (GainXmlWriter *writer, const GainNetlist *netlist, const GainNet *net);
