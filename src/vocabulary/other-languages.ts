/**
 * Words of Chinese, Japanese and Korean, which need no space around them, and of Spanish, Portuguese,
 * French, Italian, German and Russian. The most careful stance comes first.
 */
export const OTHER_LANGUAGES = [
  {
    stance: 'aside',
    unspaced:
      '不要|不修改|不改|无需|無需|不存在|如果|若|例如|可选|しない|ない場合|あれば|不要|例えば|対象外|않|없|경우',
    spaced: 'não|nicht|keine?|falls|ne|pas|si|se|sin|sem|не|если|ejemplo|exemplo|exemple|beispiel',
  },
  {
    stance: 'mention',
    unspaced: '参考|参照|参见|詳見|详见|準拠|に従|참고|참조',
    spaced: 'según|conforme|selon|siehe|gemäß|см',
  },
  {
    stance: 'touch',
    unspaced:
      '创建|創建|新建|新增|建立|添加|增加|实现|實作|實現|编写|撰寫|生成|作成|新規|新設|追加|追記|実装|定義|생성|추가|구현|작성|신규',
    spaced:
      'crear?|criar|crie|créer|creare|erstellen?|anlegen|созда\\S+|nuev[oa]s?|nov[oa]s?|nouveaux?|nouvelle|neue?[rs]?|нов\\S+|añadir|agregar|adicionar|ajouter|aggiungere|hinzufügen|добав\\S+|implementar|implémenter|implementieren|реализ\\S+|escribir|escrever|configurar',
  },
  {
    stance: 'edit',
    unspaced:
      '修改|更新|调整|調整|重构|重構|扩展|擴充|修复|删除|刪除|移除|修正|変更|編集|改修|拡張|削除|수정|변경|업데이트|삭제|제거',
    spaced:
      'modificar|actualizar|atualizar|alterar|editar|eliminar|borrar|remover|excluir|refatorar|refactorizar|modifier|mettre à jour|supprimer|modificare|aggiornare|ändern|ändere|anpassen|aktualisieren?|erweitern|löschen|entfernen|измени\\S+|обнови\\S+|исправ\\S+|удали\\S+',
  },
] as const;
