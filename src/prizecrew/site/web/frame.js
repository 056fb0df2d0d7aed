// Every page is written into this document, by the shell that holds it. Alone, it sends its visitor there.

if (parent === window) location.replace("../../../");
else parent.shell?.fill(window);
