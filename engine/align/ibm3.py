from engine.align.aligners.ibm3 import Model3 as Model3
