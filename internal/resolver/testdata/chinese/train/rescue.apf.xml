<?xml version="1.0" encoding="UTF-8"?>
<source_file URI="rescue.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="rescue">
<entity ID="rescue-E1" TYPE="VEH" SUBTYPE="Water" CLASS="SPC">
  <entity_mention ID="rescue-E1-1" TYPE="NOM"><extent><charseq START="10" END="13">一艘渔船</charseq></extent><head><charseq START="12" END="13">渔船</charseq></head></entity_mention>
  <entity_mention ID="rescue-E1-2" TYPE="NOM"><extent><charseq START="64" END="67">这艘渔船</charseq></extent><head><charseq START="66" END="67">渔船</charseq></head></entity_mention>
  <entity_mention ID="rescue-E1-3" TYPE="PRO"><extent><charseq START="71" END="71">它</charseq></extent><head><charseq START="71" END="71">它</charseq></head></entity_mention>
  <entity_mention ID="rescue-E1-4" TYPE="NOM"><extent><charseq START="97" END="98">渔船</charseq></extent><head><charseq START="97" END="98">渔船</charseq></head></entity_mention>
</entity>
<entity ID="rescue-E2" TYPE="LOC" SUBTYPE="Water-Body" CLASS="SPC">
  <entity_mention ID="rescue-E2-1" TYPE="NAM"><extent><charseq START="17" END="18">南湾</charseq></extent><head><charseq START="17" END="18">南湾</charseq></head></entity_mention>
</entity>
<entity ID="rescue-E3" TYPE="PER" SUBTYPE="Individual" CLASS="SPC">
  <entity_mention ID="rescue-E3-1" TYPE="NOM"><extent><charseq START="24" END="25">船长</charseq></extent><head><charseq START="24" END="25">船长</charseq></head></entity_mention>
  <entity_mention ID="rescue-E3-2" TYPE="NAM"><extent><charseq START="26" END="28">黄大勇</charseq></extent><head><charseq START="26" END="28">黄大勇</charseq></head></entity_mention>
  <entity_mention ID="rescue-E3-3" TYPE="PRO"><extent><charseq START="36" END="36">他</charseq></extent><head><charseq START="36" END="36">他</charseq></head></entity_mention>
  <entity_mention ID="rescue-E3-4" TYPE="PRO"><extent><charseq START="38" END="38">他</charseq></extent><head><charseq START="38" END="38">他</charseq></head></entity_mention>
  <entity_mention ID="rescue-E3-5" TYPE="NAM"><extent><charseq START="88" END="90">黄大勇</charseq></extent><head><charseq START="88" END="90">黄大勇</charseq></head></entity_mention>
  <entity_mention ID="rescue-E3-6" TYPE="PRO"><extent><charseq START="93" END="93">他</charseq></extent><head><charseq START="93" END="93">他</charseq></head></entity_mention>
</entity>
<entity ID="rescue-E4" TYPE="PER" SUBTYPE="Individual" CLASS="SPC">
  <entity_mention ID="rescue-E4-1" TYPE="NOM"><extent><charseq START="38" END="41">他的儿子</charseq></extent><head><charseq START="40" END="41">儿子</charseq></head></entity_mention>
</entity>
<entity ID="rescue-E5" TYPE="ORG" SUBTYPE="Government" CLASS="SPC">
  <entity_mention ID="rescue-E5-1" TYPE="NAM"><extent><charseq START="54" END="56">海事局</charseq></extent><head><charseq START="54" END="56">海事局</charseq></head></entity_mention>
  <entity_mention ID="rescue-E5-2" TYPE="NOM"><extent><charseq START="77" END="78">该局</charseq></extent><head><charseq START="78" END="78">局</charseq></head></entity_mention>
</entity>
<entity ID="rescue-E6" TYPE="GPE" SUBTYPE="Population-Center" CLASS="SPC">
  <entity_mention ID="rescue-E6-1" TYPE="NAM"><extent><charseq START="74" END="75">厦门</charseq></extent><head><charseq START="74" END="75">厦门</charseq></head></entity_mention>
</entity>
<entity ID="rescue-E7" TYPE="PER" SUBTYPE="Group" CLASS="SPC">
  <entity_mention ID="rescue-E7-1" TYPE="NOM"><extent><charseq START="81" END="82">渔民</charseq></extent><head><charseq START="81" END="82">渔民</charseq></head></entity_mention>
</entity>
</document>
</source_file>
