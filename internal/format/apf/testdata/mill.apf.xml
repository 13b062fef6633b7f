<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="mill.sgm" TYPE="text">
<external_resource NAME="XDOC" URN="urn:example:corpus"/>
<document DOCID="mill">
<entity ID="E1" TYPE="PER" SUBTYPE="Individual" CLASS="SPC">
  <entity_mention ID="she" TYPE="PRO"><extent><charseq START="84" END="86">She</charseq></extent><head><charseq START="84" END="86">She</charseq></head></entity_mention>
  <entity_mention ID="ada" TYPE="NAM" LDCTYPE="NAM"><extent><charseq START="24" END="32">Ada Quill</charseq></extent><head><charseq START="24" END="32">Ada Quill</charseq></head></entity_mention>
  <entity_attributes><name NAME="Ada Quill"><charseq START="24" END="32">Ada Quill</charseq></name></entity_attributes>
  <external_link RESOURCE="XDOC" EID="G17"/>
</entity>
<entity ID="E2" TYPE="ORG" SUBTYPE="Commercial" CLASS="SPC">
  <entity_mention ID="reed" TYPE="NAM"><extent><charseq START="41" END="55">Reed &amp;amp; Sons</charseq></extent><head><charseq START="41" END="55">Reed &amp;amp; Sons</charseq></head></entity_mention>
  <entity_mention ID="firm" TYPE="NOM"><extent><charseq START="93" END="100">the firm</charseq></extent><head><charseq START="97" END="100">firm</charseq></head></entity_mention>
  <entity_attributes><name NAME="Reed and Sons"><charseq START="41" END="55">Reed &amp;amp; Sons</charseq></name></entity_attributes>
</entity>
<entity ID="E3" TYPE="GPE" SUBTYPE="Population-Center" CLASS="SPC">
  <entity_mention ID="city" TYPE="NAM" ROLE="LOC"><extent><charseq START="107" END="108">北京</charseq></extent><head><charseq START="107" END="108">北京</charseq></head></entity_mention>
</entity>
<entity ID="E4" TYPE="PER" SUBTYPE="Individual" CLASS="SPC">
  <entity_mention ID="quill" TYPE="NAM"><extent><charseq START="118" END="122">Quill</charseq></extent><head><charseq START="118" END="122">Quill</charseq></head></entity_mention>
  <entity_attributes><name NAME="Quill"><charseq START="118" END="122">Quill</charseq></name></entity_attributes>
</entity>
<!-- What follows is outside the model, apart from the relation. -->
<value ID="V1" TYPE="Numeric" SUBTYPE="Money"><value_mention ID="V1-1"><extent><charseq START="61" END="70">$5
million</charseq></extent></value_mention></value>
<timex2 ID="T1" VAL="2001-01-01"><timex2_mention ID="T1-1"><extent><charseq START="75" END="80">Monday</charseq></extent></timex2_mention></timex2>
<relation ID="R1" TYPE="ORG-AFF" SUBTYPE="Employment" TENSE="Present">
  <relation_argument REFID="E2" ROLE="Arg-2"/>
  <relation_argument REFID="E1" ROLE="Arg-1"/>
  <relation_argument REFID="T1" ROLE="Time-Starting"/>
  <relation_mention ID="R1-1" LEXICALCONDITION="Verbal">
    <extent><charseq START="84" END="100">She runs the firm</charseq></extent>
    <relation_mention_argument REFID="she" ROLE="Arg-1"><extent><charseq START="84" END="86">She</charseq></extent></relation_mention_argument>
    <relation_mention_argument REFID="firm" ROLE="Arg-2"><extent><charseq START="93" END="100">the firm</charseq></extent></relation_mention_argument>
    <relation_mention_argument REFID="T1-1" ROLE="Time-Starting"/>
  </relation_mention>
</relation>
<event ID="EV1" TYPE="Transaction" SUBTYPE="Transfer-Ownership" MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past">
  <event_argument REFID="E1" ROLE="Buyer"/>
  <event_argument REFID="E4" ROLE="Buyer"/>
  <event_argument REFID="E2" ROLE="Artifact"/>
  <event_argument REFID="V1" ROLE="Price"/>
  <event_mention ID="EV1-1">
    <extent><charseq START="24" END="39">Ada Quill bought</charseq></extent><anchor><charseq START="34" END="39">bought</charseq></anchor>
    <event_mention_argument REFID="ada" ROLE="Buyer"><extent><charseq START="24" END="32">Ada Quill</charseq></extent></event_mention_argument>
    <event_mention_argument REFID="quill" ROLE="Buyer"/>
    <event_mention_argument REFID="reed" ROLE="Artifact"><extent><charseq START="41" END="55">Reed &amp;amp; Sons</charseq></extent></event_mention_argument>
    <event_mention_argument REFID="V1-1" ROLE="Price"/>
  </event_mention>
</event>
</document>
</source_file>
