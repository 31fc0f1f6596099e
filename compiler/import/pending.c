#include "compiler/import/robot.h"
static void later(Importer *importer, const Source *source, bool named) {
  if (named)
    diagnose_error(importer->diagnostics, (Span){source}, "this kind of file is not supported yet");
}
void read_csv(Importer *importer, const Source *source, bool named) {
  later(importer, source, named);
}
void read_xlsx(Importer *importer, const Source *source, bool named) {
  later(importer, source, named);
}
void read_side(Importer *importer, const Source *source, bool named) {
  later(importer, source, named);
}
void read_maestro(Importer *importer, const Source *source, bool named) {
  later(importer, source, named);
}
void read_graph_json(Importer *importer, const Source *source, bool named) {
  later(importer, source, named);
}
void read_graphml(Importer *importer, const Source *source, bool named) {
  later(importer, source, named);
}
void translate_maestro(Importer *) {
}
void translate_graphs(Importer *) {
}
void robot_drive(Importer *, RobotFile *) {
}
