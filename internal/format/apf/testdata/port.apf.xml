<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v4.0.1.dtd">
<source_file URI="port.sgm" TYPE="text" VERSION="4.0">
<document DOCID="port">
<entity ID="1" TYPE="PER" CLASS="SPC">
  <entity_mention ID="1-1" TYPE="NAM"><extent><charseq START="9" END="30">Ostian pilot Nell Marr</charseq></extent><head><charseq START="22" END="30">Nell Marr</charseq></head></entity_mention>
</entity>
<entity ID="2" TYPE="GPE" SUBTYPE="Other" CLASS="SPC">
  <entity_mention ID="2-1" TYPE="PRE" REFERENCE="LITERAL"><extent><charseq START="9" END="14">Ostian</charseq></extent></entity_mention>
</entity>
<relation ID="1" TYPE="GPE-AFF" SUBTYPE="Citizen-or-Resident">
  <rel_entity_arg ENTITYID="1" ARGNUM="1"/>
  <rel_entity_arg ENTITYID="2" ARGNUM="2"/>
  <relation_mention ID="1-1" LDCLEXICALCONDITION="PreMod">
    <rel_mention_arg ENTITYMENTIONID="2-1" ARGNUM="2"/>
    <rel_mention_arg ENTITYMENTIONID="1-1" ARGNUM="1"/>
  </relation_mention>
</relation>
<event ID="1" TYPE="MOV" MODALITY="Real">
  <event_mention ID="1-1" TYPE="SEN">
    <extent><charseq START="22" END="35">Nell Marr left</charseq></extent><anchor><charseq START="32" END="35">left</charseq></anchor>
    <event_mention_participant ENTITYID="1" ENTITYMENTIONID="1-1" ROLE="Agent" SOURCE="Event"/>
  </event_mention>
</event>
</document>
</source_file>
