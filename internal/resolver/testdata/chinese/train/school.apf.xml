<?xml version="1.0" encoding="UTF-8"?>
<source_file URI="school.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="school">
<entity ID="school-E1" TYPE="ORG" SUBTYPE="Educational" CLASS="SPC">
  <entity_mention ID="school-E1-1" TYPE="NAM"><extent><charseq START="10" END="15">江北师范大学</charseq></extent><head><charseq START="10" END="15">江北师范大学</charseq></head></entity_mention>
  <entity_mention ID="school-E1-2" TYPE="NAM"><extent><charseq START="38" END="41">江北师大</charseq></extent><head><charseq START="38" END="41">江北师大</charseq></head></entity_mention>
  <entity_mention ID="school-E1-3" TYPE="NOM"><extent><charseq START="51" END="54">这所大学</charseq></extent><head><charseq START="53" END="54">大学</charseq></head></entity_mention>
  <entity_mention ID="school-E1-4" TYPE="NOM"><extent><charseq START="86" END="87">学校</charseq></extent><head><charseq START="86" END="87">学校</charseq></head></entity_mention>
</entity>
<entity ID="school-E2" TYPE="PER" SUBTYPE="Individual" CLASS="SPC">
  <entity_mention ID="school-E2-1" TYPE="NAM"><extent><charseq START="20" END="22">林晓梅</charseq></extent><head><charseq START="20" END="22">林晓梅</charseq></head></entity_mention>
  <entity_mention ID="school-E2-2" TYPE="NOM"><extent><charseq START="24" END="25">校长</charseq></extent><head><charseq START="24" END="25">校长</charseq></head></entity_mention>
  <entity_mention ID="school-E2-3" TYPE="NAM"><extent><charseq START="27" END="29">林晓梅</charseq></extent><head><charseq START="27" END="29">林晓梅</charseq></head></entity_mention>
  <entity_mention ID="school-E2-4" TYPE="PRO"><extent><charseq START="36" END="36">她</charseq></extent><head><charseq START="36" END="36">她</charseq></head></entity_mention>
  <entity_mention ID="school-E2-5" TYPE="NAM"><extent><charseq START="73" END="73">林</charseq></extent><head><charseq START="73" END="73">林</charseq></head></entity_mention>
  <entity_mention ID="school-E2-6" TYPE="PRO"><extent><charseq START="103" END="103">她</charseq></extent><head><charseq START="103" END="103">她</charseq></head></entity_mention>
</entity>
<entity ID="school-E3" TYPE="GPE" SUBTYPE="Population-Center" CLASS="SPC">
  <entity_mention ID="school-E3-1" TYPE="NAM"><extent><charseq START="33" END="34">南京</charseq></extent><head><charseq START="33" END="34">南京</charseq></head></entity_mention>
</entity>
<entity ID="school-E4" TYPE="PER" SUBTYPE="Group" CLASS="SPC">
  <entity_mention ID="school-E4-1" TYPE="NOM"><extent><charseq START="56" END="60">八千名学生</charseq></extent><head><charseq START="59" END="60">学生</charseq></head></entity_mention>
  <entity_mention ID="school-E4-2" TYPE="PRO"><extent><charseq START="62" END="63">他们</charseq></extent><head><charseq START="62" END="63">他们</charseq></head></entity_mention>
</entity>
<entity ID="school-E5" TYPE="VEH" SUBTYPE="Land" CLASS="SPC">
  <entity_mention ID="school-E5-1" TYPE="NOM"><extent><charseq START="68" END="69">校车</charseq></extent><head><charseq START="68" END="69">校车</charseq></head></entity_mention>
  <entity_mention ID="school-E5-2" TYPE="NOM"><extent><charseq START="79" END="80">校车</charseq></extent><head><charseq START="79" END="80">校车</charseq></head></entity_mention>
  <entity_mention ID="school-E5-3" TYPE="PRO"><extent><charseq START="93" END="93">它</charseq></extent><head><charseq START="93" END="93">它</charseq></head></entity_mention>
</entity>
<entity ID="school-E6" TYPE="PER" SUBTYPE="Individual" CLASS="SPC">
  <entity_mention ID="school-E6-1" TYPE="NOM"><extent><charseq START="95" END="97">副校长</charseq></extent><head><charseq START="95" END="97">副校长</charseq></head></entity_mention>
  <entity_mention ID="school-E6-2" TYPE="NAM"><extent><charseq START="98" END="100">赵国强</charseq></extent><head><charseq START="98" END="100">赵国强</charseq></head></entity_mention>
</entity>
</document>
</source_file>
