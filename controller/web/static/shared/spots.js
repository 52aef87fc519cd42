/** The guide lists only the spots that take a fresh stake, so a come bet's number has no label. */
export const spotLabel = ({ guide }, name) =>
  guide.spots.find(({ spot }) => spot === name)?.label ?? name.replaceAll("_", " ");
