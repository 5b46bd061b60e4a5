<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-sokoban">
    <comment>Sokoban levels</comment>
    <comment xml:lang="ja">倉庫番のレベル集</comment>
    <sub-class-of type="text/plain"/>
    <icon name="pushturn"/>
    <glob pattern="*.sok"/>
    <glob pattern="*.xsb"/>
  </mime-type>
  <mime-type type="application/x-sokoban+xml">
    <comment>Sokoban levels (SLC)</comment>
    <comment xml:lang="ja">倉庫番のレベル集 (SLC)</comment>
    <sub-class-of type="application/xml"/>
    <icon name="pushturn"/>
    <glob pattern="*.slc"/>
  </mime-type>
</mime-info>
