// A page that is only a table, such as a lesson.

import { find } from "./board.js";
import { mountTable } from "./table.js";

mountTable(find(document, "[data-table]"));
