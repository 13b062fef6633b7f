<?xml version="1.0" encoding="UTF-8"?>
<source_file URI="library.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="library">
<entity ID="library-E1" TYPE="ORG" SUBTYPE="Educational" CLASS="SPC">
  <entity_mention ID="library-E1-1" TYPE="NAM"><extent><charseq START="11" END="16">西南科技大学</charseq></extent><head><charseq START="11" END="16">西南科技大学</charseq></head></entity_mention>
  <entity_mention ID="library-E1-2" TYPE="NOM"><extent><charseq START="93" END="96">这所大学</charseq></extent><head><charseq START="95" END="96">大学</charseq></head></entity_mention>
</entity>
<entity ID="library-E2" TYPE="VEH" SUBTYPE="Land" CLASS="SPC">
  <entity_mention ID="library-E2-1" TYPE="NOM"><extent><charseq START="21" END="24">一辆货车</charseq></extent><head><charseq START="23" END="24">货车</charseq></head></entity_mention>
  <entity_mention ID="library-E2-2" TYPE="NOM"><extent><charseq START="61" END="64">这辆货车</charseq></extent><head><charseq START="63" END="64">货车</charseq></head></entity_mention>
  <entity_mention ID="library-E2-3" TYPE="PRO"><extent><charseq START="80" END="80">它</charseq></extent><head><charseq START="80" END="80">它</charseq></head></entity_mention>
</entity>
<entity ID="library-E3" TYPE="PER" SUBTYPE="Individual" CLASS="SPC">
  <entity_mention ID="library-E3-1" TYPE="NOM"><extent><charseq START="34" END="35">教授</charseq></extent><head><charseq START="34" END="35">教授</charseq></head></entity_mention>
  <entity_mention ID="library-E3-2" TYPE="NAM"><extent><charseq START="36" END="38">许慧敏</charseq></extent><head><charseq START="36" END="38">许慧敏</charseq></head></entity_mention>
  <entity_mention ID="library-E3-3" TYPE="PRO"><extent><charseq START="47" END="47">她</charseq></extent><head><charseq START="47" END="47">她</charseq></head></entity_mention>
  <entity_mention ID="library-E3-4" TYPE="NAM"><extent><charseq START="56" END="58">许慧敏</charseq></extent><head><charseq START="56" END="58">许慧敏</charseq></head></entity_mention>
</entity>
<entity ID="library-E4" TYPE="GPE" SUBTYPE="Population-Center" CLASS="SPC">
  <entity_mention ID="library-E4-1" TYPE="NAM"><extent><charseq START="49" END="50">成都</charseq></extent><head><charseq START="49" END="50">成都</charseq></head></entity_mention>
</entity>
<entity ID="library-E5" TYPE="PER" SUBTYPE="Group" CLASS="SPC">
  <entity_mention ID="library-E5-1" TYPE="NOM"><extent><charseq START="72" END="76">村里的孩子</charseq></extent><head><charseq START="75" END="76">孩子</charseq></head></entity_mention>
  <entity_mention ID="library-E5-2" TYPE="PRO"><extent><charseq START="82" END="83">他们</charseq></extent><head><charseq START="82" END="83">他们</charseq></head></entity_mention>
</entity>
<entity ID="library-E6" TYPE="PER" SUBTYPE="Individual" CLASS="SPC">
  <entity_mention ID="library-E6-1" TYPE="NOM"><extent><charseq START="101" END="102">老师</charseq></extent><head><charseq START="101" END="102">老师</charseq></head></entity_mention>
  <entity_mention ID="library-E6-2" TYPE="NAM"><extent><charseq START="103" END="105">高志明</charseq></extent><head><charseq START="103" END="105">高志明</charseq></head></entity_mention>
</entity>
</document>
</source_file>
