import java.io.File;
import java.io.PrintStream;
import org.gephi.graph.api.*;
import org.gephi.io.importer.api.*;
import org.gephi.io.processor.plugin.*;
import org.gephi.project.api.*;
import org.openide.util.Lookup;

/** Imports files with Gephi's own importers. Each argument is one graph: files joined by "|". */
public class GephiImport {
    public static void main(String[] arguments) throws Exception {
        PrintStream out = new PrintStream(System.out, false, "UTF-8");
        ProjectController projects = Lookup.getDefault().lookup(ProjectController.class);
        ImportController imports = Lookup.getDefault().lookup(ImportController.class);
        for (String argument : arguments) {
            out.println("graph");
            projects.newProject();
            Workspace workspace = projects.getCurrentWorkspace();
            boolean first = true;
            for (String name : argument.split("\\|")) {
                Container container = imports.importFile(new File(name));
                imports.process(container, first ? new DefaultProcessor() : new AppendProcessor(), workspace);
                first = false;
                for (Issue issue : container.getReport().getIssuesList(100)) {
                    out.println("issue\t" + issue.getLevel() + "\t" + issue.getMessage());
                }
            }
            GraphModel model = Lookup.getDefault().lookup(GraphController.class).getGraphModel(workspace);
            for (Node node : model.getGraph().getNodes().toArray()) {
                out.print("node\t" + node.getId() + "\tx=" + node.x() + "\tsize=" + node.size());
                out.print("\tcolour=" + Integer.toHexString(node.getColor().getRGB()));
                for (Column column : model.getNodeTable().toArray()) {
                    out.print("\t" + column.getTitle().toLowerCase() + "=" + node.getAttribute(column));
                }
                out.println();
            }
            for (Column column : model.getNodeTable().toArray()) {
                out.println("column\t" + column.getTitle().toLowerCase() + "\t" + column.getTypeClass().getSimpleName());
            }
            for (Edge edge : model.getGraph().getEdges().toArray()) {
                out.println("edge\t" + edge.getSource().getId() + "\t" + edge.getTarget().getId()
                        + "\t" + edge.getWeight() + "\t" + edge.isDirected());
            }
        }
        out.flush();
        System.exit(0);
    }
}
